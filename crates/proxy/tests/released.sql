-- The first schema as it was released, with calls of today and yesterday.
CREATE TABLE migrations (version INTEGER PRIMARY KEY);
INSERT INTO migrations VALUES (1);
CREATE TABLE calls (
    id INTEGER PRIMARY KEY, at INTEGER NOT NULL, day INTEGER NOT NULL,
    visitor TEXT NOT NULL, room TEXT NOT NULL, turn TEXT NOT NULL,
    opens_turn INTEGER NOT NULL, tokens INTEGER NOT NULL, is_refunded INTEGER NOT NULL DEFAULT 0);
CREATE INDEX calls_by_visitor ON calls (day, visitor, is_refunded, room);
CREATE INDEX calls_by_time ON calls (visitor, at);
CREATE INDEX tokens_by_day ON calls (day, tokens);
CREATE TABLE invites (code TEXT PRIMARY KEY, label TEXT NOT NULL);
CREATE TABLE rooms (name TEXT PRIMARY KEY, turns INTEGER, persona TEXT NOT NULL);
CREATE TABLE settings (log_days INTEGER NOT NULL);
CREATE TABLE logs (
    id INTEGER PRIMARY KEY, at INTEGER NOT NULL, expires INTEGER NOT NULL,
    visitor TEXT NOT NULL, room TEXT NOT NULL, said TEXT NOT NULL, answered TEXT NOT NULL);

INSERT INTO invites VALUES ('code', 'A friend');
INSERT INTO rooms VALUES ('counsel', 5, 'An owl.');
INSERT INTO settings VALUES (7);
INSERT INTO logs VALUES (1, unixepoch(), unixepoch() + 86400, 'code', 'counsel', '안녕', 'Hello');
INSERT INTO calls (at, day, visitor, room, turn, opens_turn, tokens, is_refunded) VALUES
    (unixepoch() - 86400, unixepoch() / 86400 - 1, 'code', 'counsel', 'a', 1, 50, 0),
    (unixepoch(), unixepoch() / 86400, 'code', 'counsel', 'b', 1, 100, 0),
    (unixepoch(), unixepoch() / 86400, 'code', 'counsel', 'b', 0, 200, 0),
    (unixepoch(), unixepoch() / 86400, 'code', 'counsel', 'c', 1, 0, 1),
    (unixepoch(), unixepoch() / 86400, '192.0.2.1', 'chat', 'd', 1, 300, 0);
