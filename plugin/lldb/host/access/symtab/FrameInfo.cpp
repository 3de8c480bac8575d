#include "lldb/host/access/symtab/FrameInfo.h"
#include "lldb/host/access/symtab/RawSymtab.h"

namespace fastindex::plugin::access {

FrameInfo *framesOf(Module &Owner) {
#if FASTINDEX_LLDB >= 20
  return Owner.m_unwind_table.m_eh_frame_up.get();
#else
  return Owner.m_unwind_table ? Owner.m_unwind_table->m_eh_frame_up.get()
                              : nullptr;
#endif
}

DataExtractor &dataOf(FrameInfo &Frames) { return Frames.m_cfi_data; }

Section &sectionOf(FrameInfo &Frames) { return *Frames.m_section_sp; }

void withoutFrameIndex(Module &Owner, llvm::function_ref<void()> Work) {
  // After `target symbols add` the FDEs are known already.
  FrameInfo *Frames = framesOf(Owner);
  FrameInfo::FDEEntryMap Known;
  bool HadFrames = Frames && Frames->m_fde_index_initialized;
  if (HadFrames)
    Known.m_entries.swap(Frames->m_fde_index.m_entries);
  Work();
  if ((Frames = framesOf(Owner))) {
    Frames->m_fde_index.m_entries.swap(Known.m_entries);
    Frames->m_fde_index_initialized = HadFrames;
  }
}

void setFrameIndex(FrameInfo &Frames, llvm::ArrayRef<symbols::Frame> Sorted,
                   llvm::ArrayRef<uint32_t> CieOffsets) {
  if (Frames.m_fde_index_initialized)
    return;
  // LLDB parses a CIE that is listed as null when it first needs it.
  for (uint32_t Offset : CieOffsets)
    Frames.m_cie_map.try_emplace(Offset);
  fillRanges(Frames.m_fde_index, Sorted, [](const auto &Each) {
    return FrameInfo::FDEEntryMap::Entry(Each.Address, Each.Size, Each.Offset);
  });
  Frames.m_fde_index_initialized = true;
}

} // namespace fastindex::plugin::access
