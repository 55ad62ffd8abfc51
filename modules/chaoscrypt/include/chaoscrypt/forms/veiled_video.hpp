// The bytes of a veiled video: a recording's packets, sealed a piece at a time, and how a piece travels in
// the H.264 frames that show. docs/format-veiled-video.md specifies them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chaoscrypt/cipher.hpp"

namespace chaoscrypt::veiled_video {

inline constexpr int kVersion = 1;
inline constexpr std::size_t kLabelBytes = 56;
/// Of a sealed piece. It can lie in one frame, and FFmpeg reads no frame of 1 GiB.
inline constexpr std::uint64_t kMaxPieceBytes = 768U << 20;
inline constexpr std::int64_t kNoTime = INT64_MIN;
/// In microseconds, either way: 2,000 years, so that a few times can be added.
inline constexpr std::int64_t kMaxTime = std::int64_t{1} << 56;

using Fields = Attachments;
using Digest = std::array<std::uint8_t, 32>;
/// Random, and known only to the recorder and to those who can decrypt.
using RecordingId = std::array<std::uint8_t, 16>;
RecordingId newRecordingId();

/// Coded data of one track, as its container gave it. Times are in the track's ticks.
struct Packet {
  std::uint16_t track = 0;
  bool key = false;
  bool discard = false;  ///< Decoded and not shown, as an edit list asks.
  std::int64_t pts = kNoTime;
  std::int64_t dts = kNoTime;
  std::int64_t duration = 0;
  std::optional<std::uint64_t> position;  ///< Where the source file holds exactly this data.
  Fields sideData;
  Bytes data;
};

/// Bytes of the source file that no packet holds.
struct FileBytes {
  std::uint64_t position = 0;
  Bytes data;
};

/// What anyone can read of a piece. Opening the piece verifies it. Times are microseconds of what shows.
struct Label {
  std::uint64_t index = 0;
  bool last = false;
  std::uint32_t frames = 0;  ///< Of what shows.
  std::int64_t start = 0;
  std::int64_t end = 0;
  std::optional<std::int64_t> entry;  ///< From then on the recording decodes without earlier pieces.
};

/// A stretch of a recording, with all that it takes to write it into a file of its own.
struct Piece {
  Label label;
  RecordingId recording{};
  Digest shown{};
  std::int64_t origin = 0;     ///< The source's time, in microseconds, at 0 of what shows.
  std::uint64_t fileSize = 0;  ///< Of the source file, if the pieces together hold all its bytes.
  Fields container;
  std::vector<Fields> tracks;
  std::vector<Packet> packets;
  std::vector<FileBytes> fileBytes;
};

/// Container fields by which a piece says that a segment or an excerpt was meant to start or end with it.
inline constexpr const char* kStartsFile = "starts-file";
inline constexpr const char* kEndsFile = "ends-file";
/// The container field of a piece from which all that lies outside a range has been taken.
inline constexpr const char* kTrimmed = "trimmed";

/// All of a piece but its label, as it is sealed. Parsing throws Damaged.
Bytes encodeContents(const Piece& piece);
Piece parseContents(ByteSpan contents);

Bytes sealPiece(const Sealer& sealer, const Piece& piece, const std::string& context);
Piece openPiece(const Opener& opener, ByteSpan sealed, const std::string& context);
std::vector<SlotInfo> slotsOf(ByteSpan sealed);
/// For all who can open this piece.
Sealer sealerOf(const Opener& opener, ByteSpan sealed, const std::string& context);

/// Whether the bytes start as a piece, and so as a sidecar, does.
bool startsPiece(ByteSpan bytes);
/// Both read only the first kLabelBytes, and throw Damaged or NewerFormat.
Label labelOf(ByteSpan sealed);
std::uint64_t sizeOf(ByteSpan sealed);

/// One H.264 access unit.
struct CodedFrame {
  ByteSpan bytes;
  int lengthBytes = 0;  ///< Before each NAL unit, or 0 for start codes.
};
/// CodedFrame::lengthBytes of a track with these codec parameters.
int lengthBytesOf(ByteSpan extradata);

/// The digest of what shows, one frame longer. It starts as zeros, and is the same in every container.
Digest extended(const Digest& shown, CodedFrame frame);
bool carriesChunks(CodedFrame frame);
/// Frame `number` of `count`, with its share of the piece in place of any that it had. With no piece it
/// carries none.
Bytes withShare(CodedFrame frame, ByteSpan sealed, std::size_t number, std::size_t count);

/// For a file whose index is lost: the first frame-like run of these bytes that carries chunks, as MP4 and
/// Matroska store it. Empty if none lies whole in them. None is longer than kMostCarrierBytes.
CodedFrame findCarrier(ByteSpan bytes);
inline constexpr std::size_t kMostCarrierBytes = 32768;

/// Consecutive frames, and what they carry.
struct Run {
  enum class Holds { Nothing, Part, Piece };
  Holds holds = Holds::Nothing;
  std::uint64_t firstFrame = 0;
  std::uint64_t frames = 0;
  Bytes sealed;
  Digest shown{};
  bool hasStart = false;  ///< A piece's first chunk. A cut leaves a part that lacks it, or the last.
  bool hasEnd = false;
};

/// Puts pieces together from frames, in the order of their file.
class Gatherer {
 public:
  /// The runs that are complete with this frame: the one before it, its own, both or none.
  std::vector<Run> add(CodedFrame frame);
  /// Ends the open run, if there is one.
  std::optional<Run> finish();

 private:
  std::optional<Run> run_;
  std::uint64_t frames_ = 0;
  std::uint16_t nextChunk_ = 0;
  bool unbroken_ = false;
};

}  // namespace chaoscrypt::veiled_video
