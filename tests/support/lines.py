"""Command lines for the fuzz and property tests: well formed, odd, and mangled."""

import re

from actioncount.campaign.ruleset import ruleset_named
from actioncount.commands.parser.language import language_of
from tests.support import maps

_SHARED = [
    "add {new} {edit} {edit}",
    "add {new} x{n} {edit}",
    "set {group} {edit}",
    "set {group} no {skill}",
    "do {group} dig {n}",
    "effect {group} dizzy {mod} for {n} {period}",
    "effect {group} keen {mod} on {skill}",
    "down {group}",
    "up {group}",
    "stop {group}",
    "lift {group}",
    "remove {who}",
    "rename {who} {new}",
    "scene {scene}",
    "set {who} follows",
    "leave {group}",
    "leave {who} in {scene}",
    "bring {who}",
    "bring {group} from {scene}",
    "time {hour}",
    "wait until {hour}",
    "wait {n} hours",
    "effect {group} weary {mod} for {n} hours",
    "reveal {who}",
    "show {who}",
    "reveal {who} secret",
    "note {who}: a word",
    "say A bell rings",
    "tell {who} You smell smoke",
    "order {player} do dig {n}",
    "order {player} stop",
    "import roster.csv",
    "help",
    "odds next",
    *["next", "next {period}", "next event", "roll", "roll {who}"] * 2,
]
_WRITING = ["write roster crew.csv replace", "write skill skills.xlsx", "import crew.csv"]
"""Only `with_verb` gives these, so its caller must be in a scratch folder."""
_PHOENIX_ORDERS = [
    *("move to {hex} {gait}", "move {n} {way}", "move {n} toward {letter}", "turn {way}"),
    *("sneak to {hex}", "sneak to {hex} safest", "hide", "open", "shut", "kick"),
    *("watch {letter}", "study {letter} until {tier}", "draw {sort}", "reload"),
    *("shoot {letter} aim {n}", "burst {letter} aim 1", "burst {hex} to {hex} aim 1"),
    *("throw at {hex} aim {n}", "throw at {letter} aim 1 over", "stab {letter}"),
]
_TEMPLATES = {
    "phoenix": [
        *_SHARED,
        "check {group} {skill} untrained {mod} {seen}",
        "oppose {who} {skill} untrained vs {who} {skill} untrained",
        "spot {group} {who} {seen}",
        "check {group} {skill} untrained every {period}",
        "oppose {group} {skill} untrained vs {who} {skill} untrained every {period}",
        "spot {group} {who} every {period}",
        "watch {group} {who} until {tier} {seen}",
        "study {who} {who} until {tier} range {n}",
        "distract {who}",
        "share {who} {who}",
        "noise {who} {sound} every {period}",
        "noise {place} {sound} for {group} together",
        "quiet {who}",
        "range {place} {place} {n}",
        "range {who} {who} {n}",
        "place {place} door crowd",
        "remove place {place}",
        "arm {group} {weapon}",
        "shoot {who} {who} aim {n} {seen}",
        "shoot {who} {who} aim 1 range {n} roll {die} {die}",
        "burst {group} {who} aim {n} range {n}",
        "reload {who}",
        "reload {who} {load}",
        *["give {group} {item}, {item}"] * 3,
        "take {who} {item}",
        "wear {group} {armour}",
        "draw {who} {sort}",
        "shoot {who} {who} aim 1 x3 range {n}",
        "shoot {walker} {hex} aim 1",
        "burst {who} {group} aim 1 range {n}",
        "burst {walker} {hex} to {hex} aim 1",
        "throw {who} at {who} aim {n} range {n}",
        "throw {walker} m67 at {hex} aim 1 over",
        "blast {explosive} at {who} {fuse}",
        "blast {explosive} at {hex} {fuse}",
        "blast {explosive} at {place} {fuse}",
        "blast",
        "stab {who} {who} range 1 sets 0",
        "wound {who} {damage} {part} disabling",
        "alter {who} 1 {damage} {part}",
        "heal {who} 1",
        "aid {who} by {who} takes {n}",
        "rule damage {table}",
        "move {group} {n} to {place}",
        "move {who} to {place} {gait}",
        "move {group} {n} {heading} {who} {gait}",
        "move {who} {n} {heading} {place}",
        *["move {walker} to {hex} {gait}", "move {walker} {n} {way} {gait}"] * 2,
        "move {walker} to {who} via {hex}",
        "move {walker} to shed",
        "patrol {walker} {hex} to {hex}",
        "turn {walker} {way}",
        "set {group} at {hex} facing {way}",
        "wall {hex} to {hex} {wall}",
        "door {hex} {door}",
        "door shed {way} {door}",
        "window {hex}",
        "lamp {hex} radius {n}",
        "place {place} {hex} to {hex} {wall}",
        "place {place} {hex} radius {n} {ground}",
        "remove {piece} {hex}",
        "range {who} {who}",
        "shoot {who} {who} aim {n} through",
        "do {who} stand to prone",
        "wound {group} {damage}",
        "aid {who}",
        "recover {who}",
        "heal {who}",
        "wait {n} {time}",
        "roll {who} {die}",
        "target {new} kind vehicle size {n} at {place}",
        "sneak {walker} to {hex} {gait}",
        "sneak {walker} to {hex} safest",
        "sneak {who} {n} {heading} {who}",
        "hide {group}",
        "describe {who} {tier} a shape",
        "light {light}",
        "ambient {ambient}",
        "reveal {plan}",
        "remove map",
        "import village.dd2vtt",
        "table sound",
        *(f"{verb} {{walker}}" for verb in ("open", "shut", "kick")),
        *(f"order {{player}} {order}" for order in _PHOENIX_ORDERS),
    ],
    "target12": [
        *_SHARED,
        "check {group} {skill} {difficulty} {mod} {flag}",
        "check {who} {skill} help {skill} {difficulty} takes {n} {flag}",
        "check {who} {skill} {flag} roll {n} {n}",
        "oppose {who} {skill} vs {who} {skill} handicap {n}",
        "oppose {group} {skill} help {skill} vs {who} {skill} {flag}",
        "check {group} {skill} {difficulty} every turn {flag}",
        "check {who} {skill} {difficulty} takes {n} every turn {flag}",
        "oppose {group} {skill} vs {who} {skill} every turn {flag}",
        "train {who} {skill}",
        "train {group}",
        "award {group} {skill} {n}",
        "set {who} expertise {skill} {n}",
        "rule {option} {switch}",
        "table odds {who}",
    ],
}
_FILLINGS = {
    "new": ["Kit", "Sentry", "Guard", "Mara", "Guard2", "hut", "R2", '"Zoë Müller"'],
    "n": ["1", "1", "2", "3", "5", "9"],
    "mod": ["+2", "-3", "+0", "-40", "+999"],
    "scene": ["Yard", "Roof", "Scene 1"],
    "hour": ["06:00", "9pm", "day 2 noon", "03:00 secret"],
    "die": ["00", "03", "25", "57", "99"],
}
_OWN_FILLINGS = {
    "phoenix": {
        "who": ["josey", "don", "mara", "g1", "g2", "g4", "truck", "kit", "rover", "keeper"],
        "group": ["josey", "don", "mara", "g1", "guards", "party", "g1-3", "ridge"],
        "edit": [
            *("ca 1", "ca 7", "ca 24", "no ca", "pc", "npc", "own dice", "no own dice", "prone"),
            *("cover", "speed 2", "at hut", "at gate", "wil 9", "no wil", "no kv", "hlt 3", "line"),
            *("no hlt", "str 12 int 9 agi 11 load 20", "side blue", "looks party", "no place"),
            *("behind door", "line armored"),
        ],
        "skill": ["perception", "observation", "gun combat", "driving"],
        "gait": ["", "", "crouching", "belly crawl", "hands and knees"],
        "walker": ["rover", "keeper", "herders", "josey"],
        "hex": [f"{column},{row}" for column in (28, 29, 30, 33, 35) for row in (19, 20, 21, 24)],
        "way": ["north", "east", "southwest", "west"],
        "player": ["josey", "mara", "don"],
        "letter": ["a", "a", "b", "c"],
        "light": ["good", "full moon", "no moon", "dusk fog"],
        "ambient": ["none", "rain and wind"],
        "plan": ["map", "shed", "hut"],
        "wall": ["brick", "fence", "sandbags", ""],
        "door": ["", "open", "locked"],
        "ground": ["dense brush", "smoke", "high", "-6 on sight", "no moon", "no hex"],
        "piece": ["wall", "door", "lamp"],
        "heading": ["toward", "away from"],
        "period": ["count", "impulse", "phase"],
        "time": ["impulses", "seconds", "minutes", "hours", "days"],
        "seen": ["", "", "secret", "range 5", "dusk", "prone", "size 3", "range 30 speed 2"],
        "tier": ["basic", "definite", "positive"],
        "sound": ["whisper", "shout", "rifle", "footsteps"],
        "place": ["gate", "hut", "ridge", "road"],
        "weapon": [
            *("uzi", "m16a2", "walther p1", "m60 rounds 3", "uzi silenced rounds 1"),
            *("m870", "atchisson", "m79", "knife", "akm ap magazines 1"),
        ],
        "load": ["ap", "slug", "heat"],
        "item": ["m67 x3", "m67", "m68", "knife", "m870", "m79", "uzi", "2 magazines", "helmet"],
        "armour": ["none", "light flexible", "heavy rigid, rigid visor"],
        "sort": ["knife", "shotgun", "launcher", "uzi"],
        "explosive": ["m67", "2 lb tnt", "m79 he"],
        "fuse": ["", "fuse 1", "fuse 3 minutes", "contact"],
        "part": ["thigh", "hand", "spine"],
        "table": ["basic", "advanced"],
        "damage": ["1", "12", "60", "900", "30000", "1000000"],
    },
    "target12": {
        "who": ["mara", "mara", "g1", "g2", "g4", "kit"],
        "group": ["mara", "g1", "guards", "party", "g1-3"],
        "player": ["mara"],
        "edit": ["pc", "npc", "own dice", "no own dice", "w 0", "no w", "d 999", "actor 99"],
        "skill": ["deftness", "actor", "merchant", "fast talk", "climbing"],
        "period": ["turn"],
        "difficulty": ["", "average", "hard", "very easy", "impossible"],
        "flag": ["", "unsure", "secret", "unusual stress", "riskless"],
        "option": ["a", "b", "f"],
        "switch": ["on", "off"],
    },
}
_CELLS = [
    *("0", "0", "1", "2", "7", "12", "24", "99", "999", "-999", "none", "0.5", "0.000001"),
    *("10000", "*3", "1:-5", "W/1", "(S+Ap)/999+SB", "pistol", "shots", "direction"),
]
_ODD_ROWS = ["roll", "no", "hut", "Standing", "a", "like", "x2", '"two  words"', "É", "forward"]
_NOISE = [
    *('"', '""', '" "', ",", ",,", "-", "+", "–7", "0", "00", "100", "1,000", "1,", ",5", "1e9"),
    *("nan", "inf", "9" * 30, ".", ".5", "x0", "x1001", "and", "vs", "for", "on", "no", "the"),
    *(
        "at",
        "to",
        "²",
        "٣",
        "ß",
        "İ",
        "\u0301",
        "½",
        "[/]",
        "(",
        "()",
        "{}",
        "%s",
        "\x00",
        "\x1b[2J",
    ),
    *("\n", "\t", "\ud800", "g1-", "g0-999999999", "a" * 70, "😀", "“", "'", "odds", "roll"),
]


def verb_of(line):
    """A player's orders count as verbs of their own, such as "order hide"."""
    order = re.match(r'order (?:"[^"]*"|\S+) (\w+)', line)
    return f"order {order[1]}" if order else line.split()[0]


def write_files(folder):
    """Make the files that the `import` lines name."""
    (folder / "roster.csv").write_text("name,climbing\nKit,3\n")
    hut, door = maps.box(34, 16, 38, 20), [(34, 17), (34, 18)]
    maps.write(folder / "village.dd2vtt", maps.drawing((60, 40), [hut], [door]))
    return folder


class Lines:
    def __init__(self, system, random):
        self.random, self.system = random, system
        self.fillings = _FILLINGS | _OWN_FILLINGS[system]
        verbs = language_of(system).verbs.values()
        with_files = ("import", "write")
        self.examples = [line for v in verbs if v.name not in with_files for line in v.examples]
        self.words = sorted({word for line in self.examples for word in line.split()})

    def sound(self):
        """Return a well-formed line, which the state of play may still refuse."""
        return self._filled(self.random.choice(_TEMPLATES[self.system]), self.fillings)

    def _filled(self, template, fillings):
        return re.sub(r"{(\w+)}", lambda m: self.random.choice(fillings[m[1]]), template)

    @property
    def verbs(self):
        return sorted({*map(verb_of, _TEMPLATES[self.system] + _WRITING), "define"})

    def with_verb(self, verb, world):
        """Return a well-formed line about those who are in the scene."""
        if verb == "define":
            return self.definition()
        present = {
            "who": world.figures,
            "walker": [figure for figure in world.figures if figure.here.hex],
            "player": world.party,
        }
        names = {key: [f'"{each.name}"' for each in some] for key, some in present.items() if some}
        names["group"] = names.get("who", []) + self.fillings["group"]
        templates = [each for each in _TEMPLATES[self.system] + _WRITING if verb_of(each) == verb]
        templates = templates * 3 + [each for each in self.examples if verb_of(each) == verb]
        return self._filled(self.random.choice(templates), self.fillings | names)

    def definition(self):
        pick = self.random.choice
        table = pick(ruleset_named(self.system).tables)
        known = f'"{pick(list(table.shipped)).name}"'
        row = pick([known, known, pick(_CELLS if table.key else _ODD_ROWS)])
        columns = list(table.columns)
        columns = columns if len(columns) < 5 and pick([0, 1]) else [pick(columns)]
        value = pick(_CELLS)
        like = pick(["", f"like {known}"])
        return f"define {table.name} {row} {like} " + " ".join(f"{c} {value}" for c in columns)

    def mangled(self, line):
        pick, words = self.random.choice, line.split() or [""]
        for _ in range(pick([1, 1, 2, 4])):
            at = self.random.randrange(len(words))
            word, cut = words[at], self.random.randint(0, len(words[at]))
            words[at : at + 1] = pick(
                [
                    [""],
                    [word, word],
                    [word[:cut]],
                    [word.upper()],
                    [pick(_NOISE)],
                    [word, pick(_NOISE)],
                    [word[:cut] + pick(_NOISE) + word[cut:]],
                    [pick(self.words)],
                    [word, pick(self.words)],
                ]
            )
        line = " ".join(words)
        return pick([line, line, line + " ", line[: self.random.randint(0, len(line))]])

    def amendment(self):
        line = self.random.choice([self.sound(), "drop"])
        return f"amend {self.random.randint(1, 60)} {line}"

    def any(self):
        pick = self.random.choice
        source = pick(
            [self.sound] * 7 + [self.definition] * 2 + [self.amendment, lambda: pick(self.examples)]
        )
        line = pick([""] * 15 + ["odds "]) + source()
        return self.mangled(line) if self.random.random() < 0.45 else line
