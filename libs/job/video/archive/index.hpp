// An archive's index: lines that are only ever added to, each chained to the one before.
// docs/format-archive.md specifies them.
#pragma once

#include <deque>
#include <vector>

#include "job/video/archive/segment.hpp"
#include "signing/keys.hpp"

namespace chaoscrypt::job::video::archive {

inline constexpr const char* kIndexName = "index.txt";
inline constexpr const char* kSignsIndex = "chaoscrypt-index";
/// In place of a signer's fingerprint.
inline constexpr const char* kNoSigner = "-";

/// What the lines so far add up to.
struct Index {
  enum class Chain : std::uint8_t { Checked, Skipped };

  /// It passes over a last line that has no end. Throws Damaged or NewerFormat.
  static Index parse(std::string_view text, Chain chain);

  /// Each takes an entry, and returns its line.
  std::string begin(const std::string& newId, const std::string& newSigner);
  std::string open(const Segment& segment);
  /// Of the open segment, or one that was Found.
  std::string close(const Segment& segment);
  /// The open segment cannot be recovered.
  std::string giveUp();
  /// The recording broke off at this time.
  std::string interrupt(std::int64_t time, Outage::Cause cause);
  /// Within a segment.
  std::string gap(std::int64_t start, std::int64_t end);
  std::string deleteOldest(std::int64_t time);
  std::string markRebuilt(std::int64_t time);

  std::string id;
  std::string signer;
  std::vector<Segment> deleted;
  std::deque<Segment> kept;
  std::optional<Segment> unfinished;
  std::vector<Segment> lost;
  std::uint64_t closed = 0;  ///< How many segments have been closed, found or given up.
  std::vector<Outage> outages;
  std::optional<Outage> lasting;
  std::optional<std::int64_t> rebuiltAt;
  std::optional<std::int64_t> footageEnd;  ///< Of the last closed segment.
  std::int64_t knownUntil = 0;             ///< The time of the last segment's end, or of a later break.

 private:
  std::string add(const std::string& entry);
  std::string linkTo(std::string_view entry) const;
  bool apply(std::string_view entry);
  void noteStart(const Segment& segment);
  void keep(Segment segment);

  std::string link_;
};

/// How much of an index a signature holds for. A recorder signs just after it has added a line, so that can
/// be less than all.
std::optional<std::size_t> signedLength(std::string_view text, const signing::Signature& signature,
                                        const signing::PublicKey& signer);

}  // namespace chaoscrypt::job::video::archive
