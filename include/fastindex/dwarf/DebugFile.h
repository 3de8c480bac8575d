// The released name of UnitTable.h.

#ifndef FASTINDEX_DWARF_DEBUGFILE_H
#define FASTINDEX_DWARF_DEBUGFILE_H

#include "fastindex/dwarf/UnitTable.h"

#endif
