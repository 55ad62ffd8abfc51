// Which bytes of a file its packets hold. With the others, they give the file back.
#pragma once

#include <map>
#include <vector>

#include "files/input_file.hpp"
#include "videoio/media.hpp"

namespace chaoscrypt::videoio {

/// Ranges of bytes, which are joined where they meet.
class ByteRanges {
 public:
  void add(std::uint64_t start, std::uint64_t end);
  bool isAllOf(std::uint64_t size) const { return ranges_ == decltype(ranges_){{0, size}}; }
  /// The end of each, by its start.
  const std::map<std::uint64_t, std::uint64_t>& ranges() const { return ranges_; }

 private:
  std::map<std::uint64_t, std::uint64_t> ranges_;
};

class FileMap {
 public:
  /// Reads all its packets once, without decoding them.
  explicit FileMap(const std::string& path);

  std::uint64_t size() const { return file_.size(); }
  /// Leaves the packet its position only if the file holds its data there. Returns the bytes before it that
  /// no packet holds and no earlier call gave.
  std::vector<veiled_video::FileBytes> place(Packet& packet);
  /// After the last packet. Throws unless every byte has been given, as when the file has changed meanwhile.
  std::vector<veiled_video::FileBytes> rest();

 private:
  bool holds(const Packet& packet) const;
  std::vector<veiled_video::FileBytes> gapsBefore(std::uint64_t end);

  InputFile file_;
  std::map<std::uint64_t, std::uint64_t> gaps_;
  ByteRanges given_;
};

}  // namespace chaoscrypt::videoio
