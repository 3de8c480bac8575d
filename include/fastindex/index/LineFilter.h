// The released place of dwarf/LineFilter.h.

#ifndef FASTINDEX_INDEX_LINEFILTER_H
#define FASTINDEX_INDEX_LINEFILTER_H

#include "fastindex/dwarf/LineFilter.h"

#endif
