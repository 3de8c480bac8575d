#include "fastindex/index/RustSearch.h"
#include "index/Program.h"

using namespace llvm;
using namespace fastindex;
using namespace fastindex::test;

namespace {

std::string linkageName(int Function, int Instance) {
  return "_ZN4shop4f" + std::to_string(Function) + "17h0000000000000" +
         std::to_string(100 + Instance) + "E";
}

// Released indexes have no list of instances, like those of other languages.
TEST(RustSearch, FindsInstancesWithAndWithoutTheirList) {
  for (uint8_t Language : {dwarf::DW_LANG_Rust, dwarf::DW_LANG_C})
    for (uint32_t HashMask : {UINT32_MAX, 0xf0000000}) {
      Program P;
      for (int Function = 100; Function < 140; ++Function)
        for (int Instance = 0; Instance < Function % 4; ++Instance)
          P.function("f" + std::to_string(Function) + "<T" +
                         std::to_string(Instance) + ">",
                     linkageName(Function, Instance));
      auto Names = P.language(Language).endUnit().build(HashMask);
      EXPECT_EQ(Names->listsInstances(), Language == dwarf::DW_LANG_Rust);
      RustSearch Search(*Names);
      for (int Function = 100; Function < 140; ++Function) {
        std::set<std::string> Found, Wanted;
        for (const IndexedName &Name :
             Must(Search.find("shop::f" + std::to_string(Function))))
          Found.emplace(Name.Text);
        for (int Instance = 0; Instance < Function % 4; ++Instance)
          Wanted.insert(linkageName(Function, Instance));
        EXPECT_EQ(Found, Wanted);
      }
    }
}

} // namespace
