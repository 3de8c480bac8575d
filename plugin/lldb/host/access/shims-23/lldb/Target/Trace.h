// Stands in for a header that the SDK includes on the way, and that needs the
// hash tables of LLVM 23. We use nothing of it.
