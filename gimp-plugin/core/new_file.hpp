// Writes files so that a failure leaves no half of one, and loses nothing that was there.
#pragma once

#include <string>
#include <vector>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::plugin {

struct NewFile {
  std::string path;
  ByteSpan contents;
  bool secret = false;  ///< Only its owner may read it.
};

/// Each gets its name only once all are on the disk and have been read back.
void writeFiles(const std::vector<NewFile>& files, bool replace);

/// By which a library or GIMP can write into a file that this process has in memory.
std::string pathOfDescriptor(int descriptor);

bool isTaken(const std::string& path);
bool isFile(const std::string& path);

/// Throws if `output` is one of `inputs`, under whatever name.
void requireNoInput(const std::string& output, const std::vector<std::string>& inputs);

}  // namespace chaoscrypt::plugin
