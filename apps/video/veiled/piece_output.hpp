// Writes a video a piece at a time: into one file, timed segments or a stream.
#pragma once

#include <optional>

#include "destination.hpp"
#include "videoio/muxer.hpp"

namespace chaoscrypt::apps::video {

/// FFmpeg's name for it. Throws for one that is not known to keep the sealed part.
std::string veiledContainer(const std::string& path);
/// Whether the output is to be readable while it is written.
bool wantsFragments(const Arguments& arguments, bool live);

class PieceOutput {
 public:
  struct Plan {
    videoio::Contents contents;
    Access access = Access::Usual;
    bool recording = false;   ///< From a live source: kept on failure.
    std::int64_t origin = 0;  ///< The packets' time that becomes 0 in the first file.
  };

  PieceOutput(const Arguments& arguments, const Outputs& outputs, Plan plan);

  /// Starts a piece, and with --segment a new file if it is time and `key` says that one can start here.
  /// Times are those of the packets.
  void begin(std::int64_t time, bool key);
  /// See Muxer::write.
  bool write(const videoio::Packet& packet) { return muxer_->write(packet, plan_.origin); }
  /// The frames of the main track, 0, get a share each of `sealed`, or a sidecar gets it all.
  void writeVeiled(std::vector<videoio::Packet> packets, ByteSpan sealed, int lengthBytes);

  /// A veiled file that is no recording is read back first.
  void commit();

 private:
  const Outputs& outputs_;
  Plan plan_;
  bool withSidecar_;
  std::optional<std::int64_t> segmentLength_;
  std::uint64_t segments_ = 0;
  std::int64_t nextSegment_ = 0;
  std::optional<Destination> file_;
  std::optional<Destination> sidecar_;
  std::optional<videoio::Muxer> muxer_;
  std::optional<std::size_t> veiledHash_;
};

/// The value of an option, in microseconds.
std::optional<std::int64_t> timeOption(const Arguments& arguments, const std::string& name);

}  // namespace chaoscrypt::apps::video
