-- Makes Pitbook's database and its two roles. A superuser runs it once, with psql 15 or later.
-- `pitbook migrate`, run as the owner, then grants the application's role its rights.
\set ON_ERROR_STOP on
\getenv owner_password PITBOOK_OWNER_PASSWORD
\getenv app_password PITBOOK_APP_PASSWORD

CREATE ROLE pitbook_owner LOGIN PASSWORD :'owner_password';
CREATE ROLE pitbook_app LOGIN PASSWORD :'app_password';
CREATE DATABASE pitbook OWNER pitbook_owner ENCODING 'UTF8' TEMPLATE template0;
REVOKE ALL ON DATABASE pitbook FROM PUBLIC;
GRANT CONNECT ON DATABASE pitbook TO pitbook_app;
ALTER DATABASE pitbook SET timezone = 'UTC';
