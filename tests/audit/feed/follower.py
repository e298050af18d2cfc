"""Another system, which keeps a cursor and nothing else."""


class Follower:
    def __init__(self, api, path="records", things="records", **query):
        self.api, self.path, self.things, self.query, self.cursor = api, path, things, query, ""

    def ask(self):
        return self.api.get(self.path, after=self.cursor, **self.query)

    def page(self):
        answer = self.ask()
        assert answer.status_code == 200, answer.text
        self.cursor = answer.json()["next"]
        return answer.json()[self.things]

    def catch_up(self):
        return [thing for page in iter(self.page, []) for thing in page]
