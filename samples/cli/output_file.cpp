#include "output_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "failure.hpp"

namespace chaoscrypt::cli {

OutputFile::OutputFile(std::string path) : path_(std::move(path)), temporary_(path_ + ".XXXXXX") {
  if (access(path_.c_str(), F_OK) == 0) throw Failure(Status::InputOutput, path_ + ": already exists.");
  descriptor_ = mkstemp(temporary_.data());
  if (descriptor_ < 0)
    throw Failure(Status::InputOutput, path_ + ": cannot be written: " + std::strerror(errno) + ".");
}

OutputFile::~OutputFile() {
  close(descriptor_);
  unlink(temporary_.c_str());
}

void OutputFile::commit() {
  if (fsync(descriptor_) != 0 ||
      renameat2(AT_FDCWD, temporary_.c_str(), AT_FDCWD, path_.c_str(), RENAME_NOREPLACE) != 0) {
    throw Failure(Status::InputOutput, path_ + ": cannot be written: " + std::strerror(errno) + ".");
  }
}

}  // namespace chaoscrypt::cli
