-- A data folder as format 2's own code wrote it. Every later release must open it, so never change it.
BEGIN TRANSACTION;
CREATE TABLE discord_cards (
    reader INTEGER NOT NULL,        -- the channel or user for whom it was posted
    shows TEXT NOT NULL,            -- the id of a roll or an ask
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    position INTEGER,               -- on the card; NULL once a later version has taken its place
    PRIMARY KEY (reader, shows)
) WITHOUT ROWID;
CREATE TABLE discord_marks (
    table_id TEXT NOT NULL,
    feed TEXT NOT NULL,
    roll TEXT NOT NULL,
    PRIMARY KEY (table_id, feed)
) WITHOUT ROWID;
CREATE TABLE discord_tables (       -- discord.notebook.Binding
    table_id TEXT PRIMARY KEY,
    channel INTEGER,
    home INTEGER,
    gm INTEGER,
    proof TEXT,
    made_for INTEGER,
    server INTEGER
);
CREATE TABLE receipts (
    seat INTEGER NOT NULL,
    request TEXT NOT NULL,
    first_roll TEXT,                -- the id of the first roll that it made, if any
    rolls INTEGER NOT NULL,
    rest TEXT NOT NULL,             -- JSON: its errors and notice if it rolled, or else the answer
    PRIMARY KEY (seat, request)
) WITHOUT ROWID;
INSERT INTO "receipts" VALUES(3484548497841797074,' ''281473676741648 1''',NULL,0,'{"type":"notice","id":"281473676741648 1","text":"Captain (secret) is made, with 2 traits.\nÉlodie has 3 of 3 luck points.\nPorte (table) = Great\nTroll (secret) = Superb"}');
INSERT INTO "receipts" VALUES(3484548497841797074,' ''281473676741648 2''','1a2e15c2b5007e955b2e131ed100a84',1,'{}');
INSERT INTO "receipts" VALUES(3484548497841797074,' ''281473676741648 3''',NULL,0,'{"type":"notice","id":"281473676741648 3","text":"Kor: Hurt, 1 fatigue."}');
INSERT INTO "receipts" VALUES(3484548497841797074,' ''281473676741648 4''',NULL,0,'{"type":"notice","id":"281473676741648 4","text":"Asked: Kor."}');
INSERT INTO "receipts" VALUES(3947865855573084834,' ''281473676741712 1''',NULL,0,'{"type":"notice","id":"281473676741712 1","text":"Kor is made, with 2 traits."}');
INSERT INTO "receipts" VALUES(3947865855573084834,' ''281473676741712 2''',NULL,0,'{"type":"notice","id":"281473676741712 2","text":"Sneak = Good-1[cond]"}');
INSERT INTO "receipts" VALUES(3947865855573084834,' ''281473676741712 3''','1a2e15c2b4d8771af18e0f87b55aa6b',1,'{}');
INSERT INTO "receipts" VALUES(3947865855573084834,' ''281473676741712 4''','1a2e15c2b4e3d0178eb4649d2efcf4a',1,'{}');
INSERT INTO "receipts" VALUES(3947865855573084834,' ''281473676741712 5''','1a2e15c2b512a35175947403acc8d64',1,'{}');
INSERT INTO "receipts" VALUES(3947865855573084834,' ''281473676741712 6''','1a2e15c2b53715ec663e81198b18a91',1,'{}');
CREATE TABLE records (
    table_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    data TEXT NOT NULL,             -- JSON: one of table.records.Kept
    PRIMARY KEY (table_id, kind, key)
);
INSERT INTO "records" VALUES('1197e3aa8c','seat','3484548497841797074','{"id":3484548497841797074,"role":"gm","name":"GM","secret":"f5a03a30d24ba22edf05fdb2d37d5ade","circles":[],"user":null,"used":true,"modifier":0,"pool":null,"hides_pool":false,"playing":null}');
INSERT INTO "records" VALUES('1197e3aa8c','seat','3947865855573084834','{"id":3947865855573084834,"role":"player","name":"Élodie","secret":"cf8df1d072e2816fe477e6fe084a8ae1","circles":["e24792ab7fc71771"],"user":null,"used":true,"modifier":0,"pool":{"points":2,"size":3},"hides_pool":false,"playing":null}');
INSERT INTO "records" VALUES('1197e3aa8c','character','461615294332106318','{"id":461615294332106318,"owner":3947865855573084834,"scope":"seat","sheet":{"name":"Kor","names":{"Épée":"Good, odf 5","DDF":2},"wounds":["Hurt"],"fatigue":1}}');
INSERT INTO "records" VALUES('1197e3aa8c','name','3947865855573084834 Sneak','{"owner":3947865855573084834,"name":"Sneak","text":"Good-1[cond]","scope":"seat"}');
INSERT INTO "records" VALUES('1197e3aa8c','character','3914862589308472433','{"id":3914862589308472433,"owner":3484548497841797074,"scope":"secret","sheet":{"name":"Captain","names":{"Sword":"Good","ODF":4},"wounds":[],"fatigue":0}}');
INSERT INTO "records" VALUES('1197e3aa8c','name','0 Porte','{"owner":0,"name":"Porte","text":"Great","scope":"table"}');
INSERT INTO "records" VALUES('1197e3aa8c','name','0 Troll','{"owner":0,"name":"Troll","text":"Superb","scope":"secret"}');
INSERT INTO "records" VALUES('1197e3aa8c','ask','7efe8e83d1cdf1c5','{"id":"7efe8e83d1cdf1c5","seat":3947865855573084834,"character":"Kor","text":"Épée, attack vs Captain: Sword ~","shown":"Épée, attack ~","recipe":{"own_text":"Épée, attack ~ vs 0 ~0dF","scene":{"characters":[{"name":"Kor","names":{"Épée":"Good, odf 5","DDF":"2"},"wounds":["Hurt"],"fatigue":1}],"playing":"Kor"},"other_side":{"characters":[{"name":"Captain","names":{"Sword":"Good","ODF":"4"},"wounds":[],"fatigue":0}]},"secret":true,"target":{"id":3914862589308472433,"name":"Captain","secret":true}},"target":null,"chance":null}');
CREATE TABLE rolls (
    number INTEGER PRIMARY KEY,     -- the order of rolls; never leaves the bridge
    table_id TEXT NOT NULL,
    id TEXT NOT NULL UNIQUE,
    seat INTEGER NOT NULL,
    visibility TEXT NOT NULL,
    whole TEXT NOT NULL,            -- JSON: protocol.rolls.WholeRoll
    limited TEXT                    -- JSON: protocol.rolls.LimitedRoll, if players see less
, circle TEXT NOT NULL DEFAULT '', first TEXT, recipe TEXT);
INSERT INTO "rolls" VALUES(1,'1197e3aa8c','1a2e15c2b4d8771af18e0f87b55aa6b',3947865855573084834,'public','{"id":"1a2e15c2b4d8771af18e0f87b55aa6b","by":"Élodie","gm":false,"speaker":"Kor","at":"2027-01-04T15:40:43.725Z","visibility":"public","amends":null,"change":null,"changed_by":null,"note":null,"foe":null,"asked":null,"result":{"total":2,"word":"Great","verdict":"success","comment":null,"line":"Great vs Great: success · Hurt (graze: 5 − 0 = 5) · Kor: Good Épée +1 effort vs Great Porte · costs 1 fatigue · no roll","harm":{"to":"target","level":"Hurt","damage":5,"graze":true},"margin":0,"opposed":false,"rolled":false,"fatigue":1,"luck_points":0,"notes":[],"actor":{"total":2,"word":"Great","terms":[{"factor":"capability","label":"Épée","value":1,"text":"Good Épée","dice":[],"paid":false},{"factor":"effort","label":"effort","value":1,"text":"+1 effort","dice":[],"paid":false}],"character":"Kor","natural":null},"target":{"total":2,"word":"Great","terms":[{"factor":"difficulty","label":"Porte","value":2,"text":"Great Porte","dice":[],"paid":false}],"character":null,"natural":null},"task":null,"ruleset":"fudge","text":"Épée+1[effort] vs Porte","headline":"Great: success · Hurt","summary_length":49,"title":null,"action":null,"effect":null,"amendments":[]},"amendment":null,"physical":false,"before":"","after":""}',NULL,'e24792ab7fc71771',NULL,'{"scene":{"names":{"Porte":"Great"},"characters":[{"name":"Kor","names":{"Épée":"Good, odf 5","DDF":"2"},"wounds":[],"fatigue":0}],"playing":"Kor"},"actor":{"id":461615294332106318,"name":"Kor","secret":false},"as_rival":{"total":2,"character":"Kor","offence":5,"defence":2,"armed":true,"action":null},"fatigue":1}');
INSERT INTO "rolls" VALUES(2,'1197e3aa8c','1a2e15c2b4e3d0178eb4649d2efcf4a',3947865855573084834,'self','{"id":"1a2e15c2b4e3d0178eb4649d2efcf4a","by":"Élodie","gm":false,"speaker":"Kor","at":"2027-01-04T15:40:43.726Z","visibility":"self","amends":null,"change":null,"changed_by":null,"note":null,"foe":null,"asked":null,"result":{"total":3,"word":"Superb","verdict":null,"comment":null,"line":"Superb · Kor: [+ + + +] −1 fatigue natural +4","harm":null,"margin":null,"opposed":false,"rolled":true,"fatigue":0,"luck_points":0,"notes":[],"actor":{"total":3,"word":"Superb","terms":[{"factor":"luck","label":null,"value":4,"text":"","dice":[{"sides":"F","faces":[1,1,1,1],"values":[1,1,1,1],"marks":[null,null,null,null]}],"paid":false},{"factor":"fatigue","label":"fatigue","value":-1,"text":"−1 fatigue","dice":[],"paid":false}],"character":"Kor","natural":4},"target":null,"task":null,"ruleset":"fudge","text":"4dF","headline":"Superb","summary_length":6,"title":null,"action":null,"effect":null,"amendments":[]},"amendment":null,"physical":false,"before":"","after":""}',NULL,'e24792ab7fc71771',NULL,'{"asked":"self","scene":{"characters":[{"name":"Kor","names":{"DDF":"2"},"wounds":[],"fatigue":1}],"playing":"Kor"},"has_dice":true,"actor":{"id":461615294332106318,"name":"Kor","secret":false},"as_rival":{"total":3,"character":"Kor","offence":null,"defence":2,"armed":false,"action":null}}');
INSERT INTO "rolls" VALUES(3,'1197e3aa8c','1a2e15c2b5007e955b2e131ed100a84',3484548497841797074,'mystery','{"id":"1a2e15c2b5007e955b2e131ed100a84","by":"GM","gm":true,"speaker":null,"at":"2027-01-04T15:40:43.728Z","visibility":"mystery","amends":null,"change":null,"changed_by":null,"note":null,"foe":"Kor","asked":null,"result":{"total":8,"word":"Legendary+4","verdict":"success","comment":null,"line":"Legendary+4 vs Poor: success by 10 · Kor takes Near Death (10 + 4 − 2 = 12) · Captain: Good Sword +4 [+ + 0 +] vs Kor: Good Épée [0 0 − −] −1 fatigue","harm":{"to":"target","level":"Near Death","damage":12,"graze":false},"margin":10,"opposed":true,"rolled":true,"fatigue":0,"luck_points":0,"notes":[],"actor":{"total":8,"word":"Legendary+4","terms":[{"factor":"capability","label":"Sword","value":1,"text":"Good Sword","dice":[],"paid":false},{"factor":"modifier","label":null,"value":4,"text":"+4","dice":[],"paid":false},{"factor":"luck","label":null,"value":3,"text":"","dice":[{"sides":"F","faces":[1,1,0,1],"values":[1,1,0,1],"marks":[null,null,null,null]}],"paid":false}],"character":"Captain","natural":null},"target":{"total":-2,"word":"Poor","terms":[{"factor":"capability","label":"Épée","value":1,"text":"Good Épée","dice":[],"paid":false},{"factor":"luck","label":null,"value":-2,"text":"","dice":[{"sides":"F","faces":[0,0,-1,-1],"values":[0,0,-1,-1],"marks":[null,null,null,null]}],"paid":false},{"factor":"fatigue","label":"fatigue","value":-1,"text":"−1 fatigue","dice":[],"paid":false}],"character":"Kor","natural":null},"task":null,"ruleset":"fudge","text":"Captain: Sword+4, attack vs Kor: Épée ~","headline":"Legendary+4: success · Near Death","summary_length":75,"title":null,"action":"attack","effect":null,"amendments":[]},"amendment":null,"physical":false,"before":"","after":""}','{"id":"1a2e15c2b5007e955b2e131ed100a84","by":"GM","gm":true,"speaker":null,"at":"2027-01-04T15:40:43.728Z","visibility":"mystery","amends":null,"change":null,"changed_by":null,"note":null,"foe":"Kor","asked":null,"result":{"total":8,"word":"Legendary+4","verdict":"success","comment":null,"line":"Legendary+4: success · Near Death","harm":{"to":"target","level":"Near Death"}}}','',NULL,'{"scene":{"characters":[{"name":"Captain","names":{"Sword":"Good","ODF":"4"},"wounds":[],"fatigue":0},{"name":"Kor","names":{"Épée":"Good, odf 5","DDF":"2"},"wounds":[],"fatigue":1}]},"has_dice":true,"secret":true,"has_modifier":true,"actor":{"id":3914862589308472433,"name":"Captain","secret":true},"target":{"id":461615294332106318,"name":"Kor","secret":false},"as_rival":{"total":8,"character":"Captain","offence":4,"defence":0,"armed":true,"action":"attack"}}');
INSERT INTO "rolls" VALUES(4,'1197e3aa8c','1a2e15c2b512a35175947403acc8d64',3947865855573084834,'public','{"id":"1a2e15c2b512a35175947403acc8d64","by":"Élodie","gm":false,"speaker":"Kor","at":"2027-01-04T15:40:43.729Z","visibility":"public","amends":null,"change":null,"changed_by":null,"note":null,"foe":null,"asked":null,"result":{"total":-3,"word":"Terrible","verdict":"failure","comment":null,"line":"Terrible vs Fair: failure by 3 · Kor: Good Sneak −1 cond [− 0 0 0] −1 Hurt −1 fatigue","harm":null,"margin":-3,"opposed":false,"rolled":true,"fatigue":0,"luck_points":0,"notes":[],"actor":{"total":-3,"word":"Terrible","terms":[{"factor":"capability","label":"Sneak","value":1,"text":"Good Sneak","dice":[],"paid":false},{"factor":"conditions","label":"cond","value":-1,"text":"−1 cond","dice":[],"paid":false},{"factor":"luck","label":null,"value":-1,"text":"","dice":[{"sides":"F","faces":[-1,0,0,0],"values":[-1,0,0,0],"marks":[null,null,null,null]}],"paid":false},{"factor":"wounds","label":"Hurt","value":-1,"text":"−1 Hurt","dice":[],"paid":false},{"factor":"fatigue","label":"fatigue","value":-1,"text":"−1 fatigue","dice":[],"paid":false}],"character":"Kor","natural":null},"target":{"total":0,"word":"Fair","terms":[{"factor":"difficulty","label":null,"value":0,"text":"Fair","dice":[],"paid":false}],"character":null,"natural":null},"task":null,"ruleset":"fudge","text":"Sneak vs Fair ~","headline":"Terrible: failure","summary_length":30,"title":null,"action":null,"effect":null,"amendments":[]},"amendment":null,"physical":false,"before":"","after":""}',NULL,'e24792ab7fc71771',NULL,'{"scene":{"names":{"Sneak":"Good-1[cond]"},"characters":[{"name":"Kor","names":{"DDF":"2"},"wounds":["Hurt"],"fatigue":1}],"playing":"Kor"},"has_dice":true,"actor":{"id":461615294332106318,"name":"Kor","secret":false},"as_rival":{"total":-3,"character":"Kor","offence":null,"defence":2,"armed":false,"action":null}}');
INSERT INTO "rolls" VALUES(5,'1197e3aa8c','1a2e15c2b53715ec663e81198b18a91',3947865855573084834,'public','{"id":"1a2e15c2b53715ec663e81198b18a91","by":"Élodie","gm":false,"speaker":"Kor","at":"2027-01-04T15:40:43.731Z","visibility":"public","amends":"1a2e15c2b512a35175947403acc8d64","change":"amend","changed_by":"Élodie","note":null,"foe":null,"asked":null,"result":{"total":-2,"word":"Poor","verdict":"failure","comment":null,"line":"Poor vs Fair: failure by 2 · Kor: Good Sneak −1 cond [− 0 0 0] +1 grit −1 Hurt −1 fatigue · 1 luck point","harm":null,"margin":-2,"opposed":false,"rolled":true,"fatigue":0,"luck_points":1,"notes":[],"actor":{"total":-2,"word":"Poor","terms":[{"factor":"capability","label":"Sneak","value":1,"text":"Good Sneak","dice":[],"paid":false},{"factor":"conditions","label":"cond","value":-1,"text":"−1 cond","dice":[],"paid":false},{"factor":"luck","label":null,"value":-1,"text":"","dice":[{"sides":"F","faces":[-1,0,0,0],"values":[-1,0,0,0],"marks":[null,null,null,null]}],"paid":false},{"factor":"luck","label":"grit","value":1,"text":"+1 grit","dice":[],"paid":true},{"factor":"wounds","label":"Hurt","value":-1,"text":"−1 Hurt","dice":[],"paid":false},{"factor":"fatigue","label":"fatigue","value":-1,"text":"−1 fatigue","dice":[],"paid":false}],"character":"Kor","natural":null},"target":{"total":0,"word":"Fair","terms":[{"factor":"difficulty","label":null,"value":0,"text":"Fair","dice":[],"paid":false}],"character":null,"natural":null},"task":null,"ruleset":"fudge","text":"Sneak vs Fair ~","headline":"Poor: failure","summary_length":26,"title":null,"action":null,"effect":null,"amendments":[{"text":"+1[grit]","side":"actor","points":1,"reroll":false}]},"amendment":"+1[grit]","physical":false,"before":"","after":""}',NULL,'e24792ab7fc71771','1a2e15c2b512a35175947403acc8d64','{"scene":{"names":{"Sneak":"Good-1[cond]"},"characters":[{"name":"Kor","names":{"DDF":"2"},"wounds":["Hurt"],"fatigue":1}],"playing":"Kor"},"amendments":[{"text":"+1[grit]","side":"actor","points":1,"reroll":false}],"has_dice":true,"actor":{"id":461615294332106318,"name":"Kor","secret":false},"as_rival":{"total":-2,"character":"Kor","offence":null,"defence":2,"armed":false,"action":null},"paid":{"3947865855573084834":1},"changes":1}');
CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
CREATE TABLE tables (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    rules TEXT NOT NULL,            -- JSON: a shipped ruleset's name, or all of a ruleset's settings
    player_token TEXT NOT NULL,
    overlay_token TEXT NOT NULL
);
INSERT INTO "tables" VALUES(1,'1197e3aa8c','Test','"fudge"','669a19f14dec17bbb671370712b9b8e0','4e54d9d88172ad8996a795134f33fbab');
CREATE INDEX rolls_by_table ON rolls (table_id, number, seat, visibility);
CREATE INDEX rolls_by_first ON rolls (first) WHERE first IS NOT NULL;
CREATE INDEX discord_cards_by_message ON discord_cards (message);
COMMIT;
PRAGMA user_version = 2;
