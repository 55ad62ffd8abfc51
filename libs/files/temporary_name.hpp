// A file that is removed with its owner, or by a program's signal handler.
#pragma once

#include <atomic>
#include <string>

namespace chaoscrypt {

class TemporaryName {
 public:
  /// In `folder`: hidden, random and not yet made.
  explicit TemporaryName(const std::string& folder);
  TemporaryName(const TemporaryName&) = delete;
  TemporaryName& operator=(const TemporaryName&) = delete;
  ~TemporaryName();

  const char* path() const { return path_.c_str(); }

  /// For a signal handler that goes on to end the process. Threads that make or drop a name then wait.
  static void removeAll();
  /// A handler on another thread may still be reading what the caller is about to free, or have missed what
  /// it is about to make.
  static void stayIfEnding();

 private:
  std::string path_;
  std::atomic<const char*>* slot_ = nullptr;
};

}  // namespace chaoscrypt
