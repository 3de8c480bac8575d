--- !ELF
FileHeader: {Class: ELFCLASS64, Data: ELFDATA2LSB, Type: ET_EXEC, Machine: EM_X86_64}
Sections:
  - {Name: .text, Type: SHT_PROGBITS, Flags: [SHF_ALLOC, SHF_EXECINSTR], Address: 0x1000, Size: 16}
Symbols:
  - {Name: _ZN4shop5totalEv, Type: STT_FUNC, Binding: STB_GLOBAL, Section: .text, Value: 0x1000, Size: 16}
DWARF:
  debug_abbrev:
    - Table:
        - Tag: DW_TAG_compile_unit
          Children: DW_CHILDREN_yes
          Attributes:
            - {Attribute: DW_AT_name, Form: DW_FORM_string}
            - {Attribute: DW_AT_low_pc, Form: DW_FORM_addr}
            - {Attribute: DW_AT_high_pc, Form: DW_FORM_data1}
            - {Attribute: DW_AT_stmt_list, Form: DW_FORM_sec_offset}
        - Tag: DW_TAG_subprogram
          Children: DW_CHILDREN_no
          Attributes:
            - {Attribute: DW_AT_name, Form: DW_FORM_string}
            - {Attribute: DW_AT_low_pc, Form: DW_FORM_addr}
            - {Attribute: DW_AT_high_pc, Form: DW_FORM_data1}
  debug_info:
    - Version: 4
      Entries:
        - {AbbrCode: 1, Values: [{CStr: shop.cpp}, {Value: 0x1000}, {Value: 16}, {Value: 0}]}
        - {AbbrCode: 2, Values: [{CStr: total}, {Value: 0x1000}, {Value: 16}]}
        - {AbbrCode: 0}
  debug_line:
    - Version: 4
      MinInstLength: 1
      MaxOpsPerInst: 1
      DefaultIsStmt: 1
      LineBase: 251
      LineRange: 14
      Files: [{Name: shop.cpp, DirIdx: 0, ModTime: 0, Length: 0}]
      Opcodes:
        - {Opcode: DW_LNS_extended_op, ExtLen: 9, SubOpcode: DW_LNE_set_address, Data: 0x1000}
        - {Opcode: DW_LNS_advance_line, SData: 6}
        - {Opcode: DW_LNS_copy}
        - {Opcode: DW_LNS_advance_pc, Data: 16}
        - {Opcode: DW_LNS_extended_op, ExtLen: 1, SubOpcode: DW_LNE_end_sequence}
