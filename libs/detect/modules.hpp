// CUDA, Tesseract and libcurl take longer to load than the command line takes to start. So each is
// linked into a module of its own, which is loaded when it is first needed.
#pragma once

#include <string>

namespace chaoscrypt::detect {

/// The path of a file that lies beside the program or library that holds this code, or in lib/chaoscrypt of
/// the same prefix. It need not exist.
std::string besideModules(const std::string& file);

struct Module {
  const char* name;   ///< As in CMakeLists.txt.
  const char* entry;  ///< Its one function.
  const char* job;    ///< Ends the sentence "this build cannot".
  const char* needs;

  bool isBuilt() const;
  /// The module stays loaded.
  template <class Function>
  Function* load() const {
    return reinterpret_cast<Function*>(address());
  }

 private:
  void* address() const;
};

}  // namespace chaoscrypt::detect
