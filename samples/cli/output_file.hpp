#pragma once

#include <string>

namespace chaoscrypt::cli {

/// A private file that gets its name only when it is complete, and never in place of another.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  const std::string& path() const { return path_; }
  int descriptor() const { return descriptor_; }
  void commit();

 private:
  std::string path_;
  std::string temporary_;
  int descriptor_;
};

}  // namespace chaoscrypt::cli
