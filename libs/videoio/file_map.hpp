// Which bytes of a file its packets hold. With the others, they give the file back.
#pragma once

#include <map>
#include <vector>

#include "files/input_file.hpp"
#include "videoio/demuxer.hpp"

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
  FileMap(const std::string& path, const SourceOptions& options);

  /// Whether to seal the file's other bytes too. That is so where they are few, and where its packets would
  /// not all come back in a new file of its kind. A playlist's bytes are not its recording.
  bool isWorthKeeping() const { return worthKeeping_; }

  std::uint64_t size() const { return file_.size(); }
  /// Leaves the packet its position only if the file holds its data there. Returns the bytes before it that
  /// no packet holds and no earlier call gave.
  std::vector<veiled_video::FileBytes> place(Packet& packet);
  /// After the last packet. Throws unless every byte has been given, as when the file has changed meanwhile.
  std::vector<veiled_video::FileBytes> rest();

 private:
  std::optional<std::uint64_t> find(const Packet& packet);
  std::vector<veiled_video::FileBytes> gapsBefore(std::uint64_t end);

  InputFile file_;
  std::map<std::uint64_t, std::uint64_t> gaps_;
  ByteRanges given_;
  std::uint64_t lastEnd_ = 0;
  bool worthKeeping_ = false;
};

}  // namespace chaoscrypt::videoio
