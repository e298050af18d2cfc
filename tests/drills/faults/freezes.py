"""Processes that stop without dying, and later go on as if no time had passed."""

from contextlib import ExitStack, contextmanager

import psutil
from django.db import connection

from tables.models import HOUSE, Casino, Table
from tests.drills.drill import CROWD
from tests.drills.faults.locks import dealing_on, holding, only_cards
from tests.drills.network import TABLET_PATIENCE
from tests.drills.processes import children, frozen, frozen_with_children
from tests.drills.site import WEB_PROCESSES


def freeze_web_process(drill):
    """It holds a table's row. The others deal on, and so does that table once the transaction has ended by itself."""
    web = drill.site.web
    table, others = drill.one_and_the_others()
    drill.until("every web process", lambda: len(children(web.process)) == WEB_PROCESSES)
    with ExitStack() as ice:
        with _between_requests(others), holding(drill, Table, drill.opened[table.code].id) as holder:
            port = _freeze_the_waiter(drill, web, holder, ice, brisk=[table])
        _await_abandoned(drill, port)
        with dealing_on(drill, others):
            drill.expect("/healthz", 200)
            drill.expect("/readyz", 200)
        assert _is_abandoned(port), "The other tables did not deal while the transaction lasted."
        drill.until("the abandoned transaction to end", lambda: not _is_abandoned(port))
        drill.let_play()


def freeze_job_process(drill):
    """It holds the house's row, to record an export. Cards are dealt, then the rest, and another does its job."""
    worker = drill.site.worker
    drill.await_done("the worker to be free", drill.ask_for_export("slips", "csv"))
    with ExitStack() as ice:
        with only_cards(drill, drill.tables):
            with ExitStack() as lock:
                with frozen(psutil.Process(worker.process.pid)):  # or the export might be made before the lock is held
                    job = drill.ask_for_export()
                    holder = lock.enter_context(holding(drill, Casino, HOUSE))
                port = _freeze_the_waiter(drill, worker, holder, ice)
            _await_abandoned(drill, port)
            with dealing_on(drill, drill.tables):
                drill.expect("/healthz", 200)
                drill.expect("/readyz", 200)
            assert _is_abandoned(port), "No cards were dealt while the transaction lasted."
        drill.until("the abandoned transaction to end", lambda: not _is_abandoned(port))
        drill.await_done("another process to do the frozen one's job", job)


def freeze_postgres(drill):
    """Connections are accepted and never answered, while requests pile up."""
    with frozen_with_children(drill.site.postgres.process):
        drill.chance.choice(drill.tables).line.pester(CROWD)
        drill.expect("/readyz", 503)
        drill.expect("/healthz", 200)
    drill.await_readiness(200)


def freeze_redis(drill):
    """Only a request that queues a job waits for it, on its old connection and then on a new one."""
    drill.await_worker()
    with frozen_with_children(drill.site.redis.process), dealing_on(drill, drill.tables):
        with drill.promptly("a request with Redis frozen", within=TABLET_PATIENCE):
            job = drill.ask_for_export()
        drill.expect("/healthz", 200)
        drill.expect("/readyz", 200)
    drill.meanwhile("the worker to hear from Redis again", job.filter(attempts__gt=0).exists)


@contextmanager
def _between_requests(tables):
    """A request that a process had accepted would be frozen with it, and wait for the tablet's next try."""
    with ExitStack() as stack:
        for table in tables:
            stack.enter_context(table.sending)
        yield


def _freeze_the_waiter(drill, program, holder, ice, brisk=()):
    """Freeze the child that waits for a lock, which it will get in its sleep. Returns its connection's port."""

    def caught():
        if not (found := program.child_on(_waiting_for(holder))):
            return None
        child, port = found
        with ExitStack() as attempt:
            attempt.enter_context(frozen(child))
            if port not in _waiting_for(holder):
                return None
            ice.push(attempt.pop_all())
        return port

    return drill.until(f"the {program.name} to wait for the lock", caught, brisk=brisk)


def _await_abandoned(drill, port):
    drill.until("the frozen process to be given the lock", lambda: _is_abandoned(port))


def _waiting_for(holder):
    return _ports("%s = ANY(pg_blocking_pids(pid))", holder)


def _is_abandoned(port):
    return port in _ports("state = %s AND backend_xid IS NOT NULL", "idle in transaction")


def _ports(condition, value):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT client_port FROM pg_stat_activity WHERE {condition}", [value])
        return {port for (port,) in cursor}
