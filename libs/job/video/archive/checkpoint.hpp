// How far the unfinished segment has been written. It is signed, so that a recorder that recovers the segment
// vouches only for bytes that it wrote itself.
#pragma once

#include <vector>

#include "job/video/archive/index.hpp"

namespace chaoscrypt::job::video::archive {

inline constexpr const char* kStateName = "recorder.state";
/// The file has two places, so that a power cut leaves one whose bytes have been flushed.
inline constexpr std::size_t kCheckpointPlaces = 2;
inline constexpr std::size_t kCheckpointBytes = 1024;

struct Checkpoint {
  std::string archive;       ///< The index's identifier,
  std::uint64_t closed = 0;  ///< and its count of segments before this one.
  Segment segment;

  /// Whether it is of the segment that comes next in this index.
  bool follows(const Index& index) const {
    return archive == index.id && closed == index.closed &&
           (!index.unfinished || index.unfinished->name == segment.name);
  }
  /// What fills a place.
  std::string text(const signing::PrivateKey* key) const;
  /// The file, under the segment's unfinished name or its final one, that starts with these bytes.
  std::optional<std::string> findIn(const std::string& folder) const;
};

/// The latest first. With a signer, only those that it has signed.
std::vector<Checkpoint> readCheckpoints(const std::string& folder,
                                        const std::optional<signing::PublicKey>& signer);

}  // namespace chaoscrypt::job::video::archive
