--- !ELF
FileHeader: {Class: ELFCLASS64, Data: ELFDATA2LSB, Type: ET_EXEC, Machine: EM_X86_64}
Sections:
  - {Name: .text, Type: SHT_PROGBITS, Flags: [SHF_ALLOC, SHF_EXECINSTR], Address: 0x1000, Size: 16}
DWARF:
  debug_abbrev:
    - Table:
        - Tag: DW_TAG_compile_unit
          Children: DW_CHILDREN_yes
          Attributes:
            - {Attribute: DW_AT_name, Form: DW_FORM_string}
            - {Attribute: DW_AT_low_pc, Form: DW_FORM_addr}
            - {Attribute: DW_AT_high_pc, Form: DW_FORM_data1}
        - Tag: DW_TAG_subprogram
          Children: DW_CHILDREN_no
          Attributes:
            - {Attribute: DW_AT_name, Form: DW_FORM_string}
            - {Attribute: DW_AT_low_pc, Form: DW_FORM_addr}
            - {Attribute: DW_AT_high_pc, Form: DW_FORM_data1}
        - Tag: DW_TAG_structure_type
          Children: DW_CHILDREN_no
          Attributes:
            - {Attribute: DW_AT_name, Form: DW_FORM_string}
  debug_info:
    - Version: 4
      Entries:
        - {AbbrCode: 1, Values: [{CStr: released.c}, {Value: 0x1000}, {Value: 16}]}
        - {AbbrCode: 2, Values: [{CStr: released}, {Value: 0x1000}, {Value: 16}]}
        - {AbbrCode: 3, Values: [{CStr: Format}]}
        - {AbbrCode: 0}
