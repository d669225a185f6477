-- A data folder as version 1 wrote it. Every later release must open it, so never change it.
BEGIN TRANSACTION;
CREATE TABLE answers (
    seat INTEGER NOT NULL,
    request TEXT NOT NULL,
    last_roll INTEGER NOT NULL,
    rolls INTEGER NOT NULL,         -- how many, up to and including last_roll
    rest TEXT NOT NULL,             -- JSON: the inline errors if it rolled, or else the whole answer
    PRIMARY KEY (seat, request)
) WITHOUT ROWID;
INSERT INTO "answers" VALUES(1393876959966123632,' ''0029fe566d7c4186a6948610c0d9a1c9''',0,0,'{"id":"0029fe566d7c4186a6948610c0d9a1c9","type":"notice","text":"Mystery rolls of Élodie get −1."}');
INSERT INTO "answers" VALUES(1393876959966123632,' ''20bd9f4df4034d2fa3307c6745c7e816''',2,1,'[]');
INSERT INTO "answers" VALUES(1393876959966123632,' ''2a30f533495b4eae8f0af0e0641af464''',0,0,'{"id":"2a30f533495b4eae8f0af0e0641af464","type":"notice","text":"Troll (secret) = Très Bon"}');
INSERT INTO "answers" VALUES(1393876959966123632,' ''93960f50c64840ac935487b87fce6f5f''',0,0,'{"id":"93960f50c64840ac935487b87fce6f5f","type":"notice","text":"Porte (table) = (Excellent; capability, luck)"}');
INSERT INTO "answers" VALUES(1393876959966123632,' ''be080f1fae3144d19c9acca6717431eb''',0,0,'{"id":"be080f1fae3144d19c9acca6717431eb","type":"notice","text":"Élodie has 3 of 3 luck points."}');
INSERT INTO "answers" VALUES(3719937893914226496,' ''131ced9534094876aac067c932617721''',5,1,'[]');
INSERT INTO "answers" VALUES(3719937893914226496,' ''6bde469716264747801a404aad2f233c''',3,1,'[]');
INSERT INTO "answers" VALUES(3719937893914226496,' ''7c7bdf8b5614426fbd04d3278fcf969b''',6,1,'[]');
INSERT INTO "answers" VALUES(3719937893914226496,' ''8c3746e3cb694f728ba87432237277b8''',0,0,'{"id":"8c3746e3cb694f728ba87432237277b8","type":"notice","text":"Épée = Très Bon"}');
INSERT INTO "answers" VALUES(3719937893914226496,' ''8f654771c0ae4040b15c46ae5a32cf92''',4,1,'[]');
INSERT INTO "answers" VALUES(3719937893914226496,' ''first''',1,1,'[]');
CREATE TABLE names (
    table_id TEXT NOT NULL,
    owner INTEGER NOT NULL,         -- a seat's id, or 0 for the table
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    scope TEXT NOT NULL,
    PRIMARY KEY (table_id, owner, key)
);
INSERT INTO "names" VALUES('b5ce016eed',0,'porte','Porte','(Excellent; capability, luck)','table');
INSERT INTO "names" VALUES('b5ce016eed',0,'troll','Troll','Très Bon','secret');
INSERT INTO "names" VALUES('b5ce016eed',3719937893914226496,'épée','Épée','Très Bon','seat');
CREATE TABLE rolls (
    number INTEGER PRIMARY KEY,     -- the order of rolls; never leaves the bridge
    table_id TEXT NOT NULL,
    id TEXT NOT NULL UNIQUE,
    seat INTEGER NOT NULL,
    visibility TEXT NOT NULL,
    whole TEXT NOT NULL,            -- JSON: answers.WholeRoll
    limited TEXT                    -- JSON: answers.LimitedRoll, if players see less
);
INSERT INTO "rolls" VALUES(1,'b5ce016eed','1a2e0ac647f7c9a9baa9f29477fc89a',3719937893914226496,'public','{"id":"1a2e0ac647f7c9a9baa9f29477fc89a","by":"Élodie","gm":false,"speaker":null,"at":"2027-01-04T12:28:44.031Z","visibility":"public","amends":null,"result":{"total":4,"word":"Légendaire","verdict":"success","comment":null,"line":"Légendaire vs Excellent: success by 1 · Très Bon Épée +2 luck vs Porte (Excellent) · 2 luck points · no roll","margin":1,"opposed":false,"rolled":false,"fatigue":0,"luck_points":2,"notes":[],"actor":{"total":4,"word":"Légendaire","terms":[{"factor":"capability","label":"Épée","value":2,"text":"Très Bon Épée","dice":[]},{"factor":"luck","label":null,"value":2,"text":"+2 luck","dice":[]}]},"target":{"total":3,"word":"Excellent","terms":[{"factor":"difficulty","label":null,"value":3,"text":"Excellent","dice":[]}]},"task":"Porte","ruleset":"Fudge en français","text":"Épée ~2lp vs Porte"},"amendment":null,"physical":false,"before":"","after":""}',NULL);
INSERT INTO "rolls" VALUES(2,'b5ce016eed','1a2e0ac6481f9ed40cfa2edb18c0f5f',1393876959966123632,'mystery','{"id":"1a2e0ac6481f9ed40cfa2edb18c0f5f","by":"GM","gm":true,"speaker":null,"at":"2027-01-04T12:28:44.033Z","visibility":"mystery","amends":null,"result":{"total":2,"word":"Très Bon","verdict":null,"comment":null,"line":"Très Bon · Très Bon Troll [0 − 0 +]","margin":null,"opposed":false,"rolled":true,"fatigue":0,"luck_points":0,"notes":[],"actor":{"total":2,"word":"Très Bon","terms":[{"factor":"capability","label":"Troll","value":2,"text":"Très Bon Troll","dice":[]},{"factor":"luck","label":null,"value":0,"text":"","dice":[{"sides":"F","faces":[0,-1,0,1],"values":[0,-1,0,1],"marks":[null,null,null,null]}]}]},"target":null,"task":null,"ruleset":"Fudge en français","text":"Troll ~"},"amendment":null,"physical":false,"before":"","after":""}','{"id":"1a2e0ac6481f9ed40cfa2edb18c0f5f","by":"GM","gm":true,"speaker":null,"at":"2027-01-04T12:28:44.033Z","visibility":"mystery","amends":null,"result":{"total":2,"word":"Très Bon","verdict":null,"comment":null,"line":"Très Bon"}}');
INSERT INTO "rolls" VALUES(3,'b5ce016eed','1a2e0ac64842ae6d1054245531c32b3',3719937893914226496,'self','{"id":"1a2e0ac64842ae6d1054245531c32b3","by":"Élodie","gm":false,"speaker":null,"at":"2027-01-04T12:28:44.036Z","visibility":"self","amends":null,"result":{"total":1,"word":"Bon","verdict":null,"comment":"self","line":"Bon · Très Bon Épée [+ − 0 −] # self","margin":null,"opposed":false,"rolled":true,"fatigue":0,"luck_points":0,"notes":[],"actor":{"total":1,"word":"Bon","terms":[{"factor":"capability","label":"Épée","value":2,"text":"Très Bon Épée","dice":[]},{"factor":"luck","label":null,"value":-1,"text":"","dice":[{"sides":"F","faces":[1,-1,0,-1],"values":[1,-1,0,-1],"marks":[null,null,null,null]}]}]},"target":null,"task":null,"ruleset":"Fudge en français","text":"Épée ~ # self"},"amendment":null,"physical":false,"before":"","after":""}',NULL);
INSERT INTO "rolls" VALUES(4,'b5ce016eed','1a2e0ac6485c5f37bf8cbc53e27e684',3719937893914226496,'blind','{"id":"1a2e0ac6485c5f37bf8cbc53e27e684","by":"Élodie","gm":false,"speaker":null,"at":"2027-01-04T12:28:44.037Z","visibility":"blind","amends":null,"result":{"total":4,"word":"Légendaire","verdict":null,"comment":"blind","line":"Légendaire · Très Bon Épée [0 + 0 +] # blind","margin":null,"opposed":false,"rolled":true,"fatigue":0,"luck_points":0,"notes":[],"actor":{"total":4,"word":"Légendaire","terms":[{"factor":"capability","label":"Épée","value":2,"text":"Très Bon Épée","dice":[]},{"factor":"luck","label":null,"value":2,"text":"","dice":[{"sides":"F","faces":[0,1,0,1],"values":[0,1,0,1],"marks":[null,null,null,null]}]}]},"target":null,"task":null,"ruleset":"Fudge en français","text":"Épée ~ # blind"},"amendment":null,"physical":false,"before":"","after":""}','{"id":"1a2e0ac6485c5f37bf8cbc53e27e684","by":"Élodie","gm":false,"speaker":null,"at":"2027-01-04T12:28:44.037Z","visibility":"blind","amends":null,"result":null}');
INSERT INTO "rolls" VALUES(5,'b5ce016eed','1a2e0ac64867a680ce39306e0bb81b8',3719937893914226496,'mystery','{"id":"1a2e0ac64867a680ce39306e0bb81b8","by":"Élodie","gm":false,"speaker":null,"at":"2027-01-04T12:28:44.038Z","visibility":"mystery","amends":null,"result":{"total":3,"word":"Excellent","verdict":null,"comment":"mystery","line":"Excellent · Très Bon Épée [+ 0 0 +] −1 hidden # mystery","margin":null,"opposed":false,"rolled":true,"fatigue":0,"luck_points":0,"notes":[],"actor":{"total":3,"word":"Excellent","terms":[{"factor":"capability","label":"Épée","value":2,"text":"Très Bon Épée","dice":[]},{"factor":"luck","label":null,"value":2,"text":"","dice":[{"sides":"F","faces":[1,0,0,1],"values":[1,0,0,1],"marks":[null,null,null,null]}]},{"factor":"modifier","label":"hidden","value":-1,"text":"−1 hidden","dice":[]}]},"target":null,"task":null,"ruleset":"Fudge en français","text":"Épée ~ # mystery"},"amendment":null,"physical":false,"before":"","after":""}','{"id":"1a2e0ac64867a680ce39306e0bb81b8","by":"Élodie","gm":false,"speaker":null,"at":"2027-01-04T12:28:44.038Z","visibility":"mystery","amends":null,"result":{"total":3,"word":"Excellent","verdict":null,"comment":"mystery","line":"Excellent # mystery"}}');
INSERT INTO "rolls" VALUES(6,'b5ce016eed','1a2e0ac64872714b9c553aaae3ee6a0',3719937893914226496,'gm','{"id":"1a2e0ac64872714b9c553aaae3ee6a0","by":"Élodie","gm":false,"speaker":null,"at":"2027-01-04T12:28:44.039Z","visibility":"gm","amends":null,"result":{"total":3,"word":"Excellent","verdict":null,"comment":"gm","line":"Excellent · Très Bon Épée [+ 0 − +] # gm","margin":null,"opposed":false,"rolled":true,"fatigue":0,"luck_points":0,"notes":[],"actor":{"total":3,"word":"Excellent","terms":[{"factor":"capability","label":"Épée","value":2,"text":"Très Bon Épée","dice":[]},{"factor":"luck","label":null,"value":1,"text":"","dice":[{"sides":"F","faces":[1,0,-1,1],"values":[1,0,-1,1],"marks":[null,null,null,null]}]}]},"target":null,"task":null,"ruleset":"Fudge en français","text":"Épée ~ # gm"},"amendment":null,"physical":false,"before":"","after":""}',NULL);
CREATE TABLE seats (
    id INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL,
    role TEXT NOT NULL,
    name TEXT NOT NULL,
    token TEXT NOT NULL,
    modifier INTEGER NOT NULL,
    pool_points INTEGER,            -- the three are NULL without a pool
    pool_size INTEGER,
    pool_hidden INTEGER,
    last_roll TEXT                  -- JSON: state.Recipe
);
INSERT INTO "seats" VALUES(1393876959966123632,'b5ce016eed','gm','GM','6bd68b78837df35c2972e5c027386f7b',0,NULL,NULL,NULL,'{"roll":"1a2e0ac6481f9ed40cfa2edb18c0f5f","text":"Troll ~","amendments":[],"names":{"Troll":"Très Bon"},"faces":[0,-1,0,1],"asked":"public","visibility":"mystery","veiled":true,"modifier":0,"spent":0,"physical":false,"relayed":false,"speaker":null}');
INSERT INTO "seats" VALUES(3719937893914226496,'b5ce016eed','player','Élodie','6b5053df8db17bdcf2e18a7696de88e3',-1,1,3,0,'{"roll":"1a2e0ac64872714b9c553aaae3ee6a0","text":"Épée ~ # gm","amendments":[],"names":{"Épée":"Très Bon"},"faces":[1,0,-1,1],"asked":"gm","visibility":"gm","veiled":false,"modifier":0,"spent":0,"physical":false,"relayed":false,"speaker":null}');
CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "settings" VALUES('url','http://127.0.0.1:8765');
CREATE TABLE tables (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    rules TEXT NOT NULL,            -- JSON: a shipped ruleset's name, or all of a ruleset's settings
    player_token TEXT NOT NULL,
    overlay_token TEXT NOT NULL
);
INSERT INTO "tables" VALUES(1,'b5ce016eed','Fudge table','{"name": "Fudge en fran\u00e7ais", "dice": "4dF", "always_roll": false, "ladder": {"lowest": -3, "level": ["Lamentable", "Mauvais", "M\u00e9diocre", "Moyen", "Bon", "Tr\u00e8s Bon", "Excellent", "L\u00e9gendaire"], "columns": {}, "aliases": {}}, "conditions": {"very bad": -2, "makeshift": -1, "difficult": -1, "favourable": 1, "favorable": 1, "ideal": 2}, "wounds": {"hurt": -1, "very hurt": -2, "bless\u00e9": -1, "tr\u00e8s bless\u00e9": -2}, "time": {"slapdash": -2, "rushed": -1, "careful": 1, "painstaking": 2}, "time_multiples": {"2": 1, "10": 2}, "verdicts": {"ties": "opposed", "style": 0}, "support": {"threshold": 1, "cap": 1.0}, "hindrance": {"threshold": -3, "cap": 1.0}, "luck_points": {"cap": 4}}','c6061a5a387870ffc5cf336a0fc24378','463f1673e1660bd91a79148046dfce17');
CREATE INDEX seats_by_table ON seats (table_id);
CREATE INDEX rolls_by_table ON rolls (table_id, number, seat, visibility);
COMMIT;
PRAGMA user_version = 1;
