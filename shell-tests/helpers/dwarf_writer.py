"""Writes DWARF that no compiler would. It shares no code with the reader that it tests."""

import subprocess
from dataclasses import dataclass, field

TAGS = dict(
    array_type=0x01, class_type=0x02, entry_point=0x03, enumeration_type=0x04,
    formal_parameter=0x05, imported_declaration=0x08, label=0x0a, lexical_block=0x0b, member=0x0d,
    pointer_type=0x0f, compile_unit=0x11, string_type=0x12, structure_type=0x13,
    subroutine_type=0x15, typedef=0x16, union_type=0x17, common_block=0x1a,
    inlined_subroutine=0x1d, module=0x1e, subrange_type=0x21, base_type=0x24, constant=0x27,
    enumerator=0x28, subprogram=0x2e, variable=0x34, interface_type=0x38, namespace=0x39,
    unspecified_type=0x3b, partial_unit=0x3c, type_unit=0x41, template_alias=0x43,
    skeleton_unit=0x4a, vendor=0x8765)
ATTRIBUTES = dict(
    sibling=0x01, location=0x02, name=0x03, low_pc=0x11, high_pc=0x12, language=0x13,
    comp_dir=0x1b, const_value=0x1c, abstract_origin=0x31, declaration=0x3c, external=0x3f,
    specification=0x47, entry_pc=0x52, ranges=0x55, signature=0x69, linkage_name=0x6e,
    str_offsets_base=0x72, dwo_name=0x76, MIPS_linkage_name=0x2007, vendor=0x3333)
FORMS = dict(
    addr=0x01, block2=0x03, block4=0x04, data2=0x05, data4=0x06, data8=0x07, string=0x08,
    block=0x09, block1=0x0a, data1=0x0b, flag=0x0c, sdata=0x0d, strp=0x0e, udata=0x0f,
    ref_addr=0x10, ref2=0x12, ref4=0x13, ref8=0x14, ref_udata=0x15, indirect=0x16,
    sec_offset=0x17, exprloc=0x18, flag_present=0x19, strx=0x1a, data16=0x1e, line_strp=0x1f,
    ref_sig8=0x20, implicit_const=0x21, strx1=0x25, strx2=0x26, strx3=0x27, strx4=0x28)
WIDTHS = dict(data1=1, data2=2, data4=4, data8=8, data16=16, flag=1, ref2=2, ref4=4, ref8=8,
              ref_sig8=8, strx1=1, strx2=2, strx3=3, strx4=4, block1=1, block2=2, block4=4)
UNIT_TYPES = dict(compile_unit=1, type_unit=2, partial_unit=3, skeleton_unit=4)


@dataclass(eq=False)
class Die:
    tag: str
    # (attribute, form, value). A reference's value is a Die, and an indirect one's (form, value).
    attributes: list = field(default_factory=list)
    # An empty list still gets its terminator; None does not.
    children: list = None
    offset: int = 0


@dataclass(eq=False)
class Unit:
    root: Die
    version: int = 5
    address_size: int = 8
    offset_size: int = 4
    signature: int = 0
    type_die: Die = None
    padding: int = 0


def leb(value, width=1):
    """Unsigned, padded to the width; also signed, for values from 0 to 63."""
    digits = max(width, (value.bit_length() + 6) // 7)
    return bytes(value >> 7 * i & 0x7f | (i < digits - 1) << 7 for i in range(digits))


class Writer:
    def __init__(self, order="little", code_step=1, share_strings=True):
        self.order, self.code_step, self.share_strings = order, code_step, share_strings
        self.sections = {name: bytearray() for name in
                         ["info", "types", "abbrev", "str", "str_offsets", "line_str"]}
        self.strings, self.fixups = {}, []

    def number(self, value, width):
        return value.to_bytes(width, self.order)

    def string(self, section, text):
        if (section, text) not in self.strings or not self.share_strings:
            self.strings[section, text] = len(self.sections[section])
            self.sections[section] += text.encode() + b"\0"
        return self.strings[section, text]

    def value(self, form, value):
        """Appends it to the open unit."""
        unit, out = self.unit, self.out
        if isinstance(value, Die):
            base = 0 if form == "ref_addr" else self.start
            self.fixups.append(
                (out, len(out), lambda: self.encode(unit, form, value.offset - base)))
            out += self.encode(unit, form, 0)
        elif form == "indirect":
            out += leb(FORMS[value[0]])
            self.value(*value)
        elif isinstance(value, bytes):
            out += self.encode(unit, form, len(value)) + value
        elif form == "string":
            out += value.encode() + b"\0"
        elif isinstance(value, str) and form.startswith("strx"):
            out += self.encode(unit, form, self.indexed.setdefault(value, len(self.indexed)))
        elif isinstance(value, str):
            out += self.encode(unit, form, self.string(form.removesuffix("p"), value))
        elif form not in ("flag_present", "implicit_const"):
            out += self.encode(unit, form, value)

    def encode(self, unit, form, number):
        if form in WIDTHS:
            return self.number(number, WIDTHS[form])
        if form == "addr" or (form == "ref_addr" and unit.version == 2):
            return self.number(number, unit.address_size)
        if form in ("strp", "line_strp", "sec_offset", "ref_addr"):
            return self.number(number, unit.offset_size)
        return leb(number, 4 if form == "ref_udata" else 1)

    def length(self, size):
        return b"\xff" * (self.unit.offset_size - 4) + self.number(size, self.unit.offset_size)

    def header(self, kind):
        unit = self.unit
        self.out += self.length(0) + self.number(unit.version, 2)
        if unit.version == 5:
            self.out += bytes([UNIT_TYPES[kind], unit.address_size])
        self.value("sec_offset", len(self.sections["abbrev"]))
        if unit.version < 5:
            self.out.append(unit.address_size)
        if kind in ("type_unit", "skeleton_unit"):
            self.value("data8", unit.signature)
        if kind == "type_unit":
            self.value(f"ref{unit.offset_size}", unit.type_die)

    def add(self, unit):
        kind = unit.root.tag if unit.root else "compile_unit"
        self.out = self.sections["types" if kind == "type_unit" and unit.version < 5 else "info"]
        self.unit, self.start, self.indexed = unit, len(self.out), {}
        self.header(kind)
        offsets = self.sections["str_offsets"]
        if unit.root and unit.version == 5:
            base = len(offsets) + len(self.length(0)) + 4
            unit.root.attributes.append(("str_offsets_base", "sec_offset", base))

        codes, pending = {}, [unit.root] if unit.root else []
        while pending:
            die = pending.pop()
            if die is None:
                self.out.append(0)
                continue
            shape = leb(TAGS[die.tag]) + bytes([die.children is not None]) + b"".join(
                leb(ATTRIBUTES[name]) + leb(FORMS[form])
                + (leb(value) if form == "implicit_const" else b"")
                for name, form, value in die.attributes)
            die.offset = len(self.out)
            self.out += leb(codes.setdefault(shape, 1 + len(codes) * self.code_step))
            for _, form, value in die.attributes:
                self.value(form, value)
            if die.children is not None:
                pending += [None, *reversed(die.children)]
        self.out += bytes(unit.padding)
        end = self.start + len(self.length(0))
        self.out[self.start:end] = self.length(len(self.out) - end)

        self.sections["abbrev"] += b"".join(
            leb(code) + shape + b"\0\0" for shape, code in codes.items()) + b"\0"
        table = self.number(5, 2) + b"\0\0" + b"".join(
            self.number(self.string("str", text), unit.offset_size) for text in self.indexed)
        offsets += self.length(len(table)) + table

    def write(self, units):
        """Gives the sections, by their names after `.debug_`."""
        for unit in units:
            self.add(unit)
        for out, at, encode in self.fixups:
            data = encode()
            out[at:at + len(data)] = data
        return self.sections


def write_elf(path, sections, order="little", compressed=()):
    data, machine = ("LSB", "X86_64") if order == "little" else ("MSB", "S390")
    lines = ["--- !ELF", f"FileHeader: {{Class: ELFCLASS64, Data: ELFDATA2{data}, Type: ET_EXEC, "
             f"Machine: EM_{machine}}}", "Sections:"]
    for name, content in sections.items():
        if content:
            lines += [f"- Name: .debug_{name}", "  Type: SHT_PROGBITS",
                      f"  Flags: [{'SHF_COMPRESSED' if name in compressed else ''}]",
                      f"  Content: '{content.hex()}'"]
    subprocess.run(["yaml2obj", "--max-size=0", "-o", path], input="\n".join(lines).encode(),
                   check=True)
