#include "fastindex/index/FileIndex.h"

using namespace fastindex;

int main(int Argc, char **Argv) {
  if (Argc != 3)
    return 2;
  llvm::ExitOnError Check("find-type: ");
  Progress Meter;
  IndexInput Input = Check(IndexInput::open(Argv[1]));
  std::shared_ptr<const Index> Names = Check(Input.build({}, Meter));
  IndexedName Name = Check(Names->find(Argv[2]));
  Check(Names->forEachRow(Name, Table::Types, [](const Row &Each) {
    llvm::outs() << Each.Ref.str() << '\n';
  }));
}
