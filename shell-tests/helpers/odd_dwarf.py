"""Valid but odd DWARF, the same for the same seed."""

import random

from dwarf_writer import TAGS, Die, Unit, Writer

NAMES = ["a", "b", "main", "_a", "_ZN1a1bEv", "_Z1bv", "T<int>", "T<T<a> >", "operator<", "größe",
         "", "-[A b]", "+[A(C) b:c:]", "-[A(C)]", "-[AB ]", "-[(C) b]", "-[A b(c)]", "-[A) (b]",
         "[A b]", "-[ b] c]", "long" * 100]
COMMON_TAGS = ["subprogram"] * 6 + ["inlined_subroutine", "variable", "member", "namespace",
                                    "structure_type"] * 3
ANY_TAG = COMMON_TAGS + [tag for tag in TAGS if not tag.endswith("_unit")]
# C99, C++, Objective-C, Objective-C++, Fortran 90, Rust.
LANGUAGES = [0x0c, 0x04, 0x10, 0x11, 0x08, 0x1c]
NUMBER_FORMS = ["data1", "data2", "data4", "data8", "sdata", "udata", "flag", "implicit_const"]
BLOCK_FORMS = ["block", "block1", "block2", "block4", "exprloc"]


class Generator:
    def __init__(self, seed, lldb=22, size=60, depth=3000):
        self.random = random.Random(seed)
        self.size, self.depth = size, depth
        # LLDB 19 overflows its stack on a cycle of references, and refuses `data16`.
        self.cycles, self.dwarf64 = lldb >= 20, lldb >= 21
        self.ignored_forms = NUMBER_FORMS + ["data16"] * (lldb >= 20)
        self.order = self.random.choice(["little", "little", "big"])

    def chance(self, percent):
        return self.random.randrange(100) < percent

    def add(self, die, name, form, value):
        if form != "implicit_const" and self.chance(3):
            form, value = "indirect", (form, value)
        die.attributes.insert(self.random.randint(0, len(die.attributes)), (name, form, value))

    def add_text(self, die, name, unit):
        forms = ["string", "strp", "strp"]
        if unit.version == 5:
            forms += ["strx", "strx1", "strx2", "strx3", "strx4", "line_strp"]
        self.add(die, name, self.random.choice(forms), self.random.choice(NAMES))

    def make_die(self, unit):
        choice = self.random.choice
        die = Die(choice(ANY_TAG), children=[] if self.chance(40) else None)
        for name, percent in [("name", 65), ("name", 3), ("linkage_name", 30),
                              ("MIPS_linkage_name", 5)]:
            if self.chance(percent):
                self.add_text(die, name, unit)
        if self.chance(50):
            self.add(die, *choice([("low_pc", "addr", 0), ("high_pc", "data4", 4),
                                   ("entry_pc", "addr", 16), ("ranges", "sec_offset", 0)]))
        if self.chance(50):
            self.add(die, *choice([("location", choice(BLOCK_FORMS), b"\x30" * choice([0, 1, 200])),
                                   ("const_value", choice(NUMBER_FORMS), 7)]))
        if self.chance(30):
            self.add(die, "declaration", choice(["flag_present", "flag", "implicit_const"]),
                     choice([0, 1, 1]))
        if self.chance(30):
            self.add(die, choice(["vendor", "external"]), choice(self.ignored_forms), 1)
        return die

    def make_unit(self):
        choice = self.random.choice
        kind = choice(["compile_unit"] * 4 + ["partial_unit", "type_unit"])
        unit = Unit(Die(kind, children=[]), choice([4, 5] if kind == "type_unit" else [2, 3, 4, 5]),
                    address_size=choice([4, 8]), signature=self.random.getrandbits(64),
                    padding=choice([0, 0, 3]))
        if self.dwarf64 and unit.version > 2 and self.chance(25):
            # LLDB miscounts a DWARF64 header by 8 bytes, and aborts on a smaller unit.
            unit.offset_size = unit.padding = 8
        if self.chance(90):
            self.add(unit.root, "language", "data2", choice(LANGUAGES))
        if kind != "type_unit" and self.chance(15):
            unit.root.children = choice([None, []])
            return unit, []

        dies, parents = [], [unit.root]
        for _ in range(self.random.randint(1, self.size)):
            die = self.make_die(unit)
            choice([unit.root, parents[-1], choice(parents)]).children.append(die)
            dies.append(die)
            if die.children is not None:
                parents.append(die)
        if self.chance(5):
            tower = dies[-1]
            parent = next(die for die in parents if tower in die.children)
            for _ in range(self.depth):
                tower = Die(choice(["namespace", "structure_type"]), children=[tower])
            parent.children[-1] = tower
        unit.type_die = choice(dies)
        return unit, dies

    def link(self, placed):
        """A reference goes to a later DIE of the shuffled list, unless it may close a cycle."""
        self.random.shuffle(placed)
        for rank, (unit, die) in enumerate(placed):
            for name, percent in [("specification", 25), ("abstract_origin", 25),
                                  ("signature", 5), ("sibling", 5)]:
                targets = placed[rank + 1:]
                if self.cycles and self.chance(30):
                    targets = placed[max(rank - 3, 0):rank + 4]
                if self.chance(70):
                    targets = [target for target in targets if target[0] is unit]
                if not targets or not self.chance(percent):
                    continue
                home, target = self.random.choice(targets[:self.random.choice([3, 1000])])
                if home is unit:
                    self.add(die, name, self.random.choice(
                        ["ref2", "ref4", "ref4", "ref4", "ref8", "ref_udata"]), target)
                elif home.root.tag != "type_unit":
                    self.add(die, name, "ref_addr", target)
                elif target is home.type_die:
                    self.add(die, name, "ref_sig8", home.signature)

    def sections(self):
        made = [self.make_unit() for _ in range(self.random.randint(1, 6))]
        self.link([(unit, die) for unit, dies in made for die in dies])
        units = [unit for unit, _ in made]
        # LLDB reads no file whose `.debug_info` is empty.
        plain = Die("base_type", [("name", "strp", "a")])
        units.append(Unit(Die("compile_unit", children=[plain])))
        return Writer(self.order, code_step=self.random.choice([1, 1, 7]),
                      share_strings=self.chance(70)).write(units)
