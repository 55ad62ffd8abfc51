// chaoscrypt-video decrypt and verify, of a veiled video.
#include <algorithm>
#include <set>

#include "commands.hpp"
#include "opening.hpp"
#include "veiled/audit.hpp"
#include "veiled/piece_output.hpp"
#include "videoio/file_map.hpp"

namespace chaoscrypt::apps::video {
namespace {

using veiled_video::Piece;

/// Puts the source file's bytes back in their places.
class FileRestorer {
 public:
  explicit FileRestorer(const Outputs& outputs) : output_(outputs, outputs.nameOf(1), Access::OwnerOnly) {
    output_.url();  // Refuses a terminal.
  }

  void add(Piece& piece) {
    size_ = piece.fileSize;
    for (veiled_video::FileBytes& bytes : piece.fileBytes) put(bytes.position, std::move(bytes.data));
    for (videoio::Packet& packet : piece.packets) {
      if (packet.position) put(*packet.position, std::move(packet.data));
    }
    for (auto next = early_.begin(); next != early_.end() && next->first <= sent_;
         next = early_.erase(next)) {
      const auto& [position, bytes] = *next;
      const std::size_t had = std::min<std::uint64_t>(sent_ - position, bytes.size());
      output_.write({bytes.data() + had, bytes.size() - had});
      sent_ += bytes.size() - had;
    }
  }

  bool isComplete() const { return written_.isAllOf(size_); }
  void commit() { output_.commit(); }

 private:
  void put(std::uint64_t position, Bytes bytes) {
    written_.add(position, position + bytes.size());
    if (output_.file() == nullptr) {
      early_.emplace(position, std::move(bytes));
      return;
    }
    if (lseek(output_.file()->descriptor(), static_cast<off_t>(position), SEEK_SET) < 0)
      throw systemFailure(output_.name(), "written");
    output_.write(bytes);
  }

  Destination output_;
  std::uint64_t size_ = 0;
  videoio::ByteRanges written_;
  std::multimap<std::uint64_t, Bytes> early_;  ///< A stream takes its bytes in order.
  std::uint64_t sent_ = 0;
};

/// Writes the source's packets into a new container.
class PacketRestorer {
 public:
  PacketRestorer(const Arguments& arguments, const Outputs& outputs, const Piece& first)
      : output_(arguments, outputs, planFor(arguments, first)), tracks_(first.tracks) {}

  void add(const Piece& piece) {
    output_.begin(piece.label.start + piece.origin, piece.label.entry.has_value());
    for (const videoio::Packet& packet : piece.packets) {
      // A source can add tracks as it goes, and salvage also meets foreign pieces.
      const videoio::Fields& track = piece.tracks[packet.track];
      const bool known = packet.track < tracks_.size() &&
                         videoio::textOf(track, "codec") == videoio::textOf(tracks_[packet.track], "codec");
      if (!known || !output_.write(packet)) leftOut_.insert(videoio::trackName(packet.track, track));
    }
  }

  void commit() {
    output_.commit();
    for (const std::string& track : leftOut_)
      say("warning: the result has no place for " + track + ". Keep the veiled video, which holds it.");
  }

 private:
  static PieceOutput::Plan planFor(const Arguments& arguments, const Piece& first) {
    const std::string path = arguments.text("output");
    const std::string container = !isStream(path)                       ? videoio::containerFor(path)
                                  : videoio::holds("mp4", first.tracks) ? "mp4"
                                                                        : "matroska";
    if (container.empty()) {
      throw Failure(Status::Usage, path + ": its extension names no kind of video. The source's was " +
                                       videoio::textOf(first.container, "format") + "; .mkv takes most.");
    }
    return {{container, first.tracks, first.container, wantsFragments(arguments, false)},
            Access::OwnerOnly,
            false,
            first.origin + (first.label.index == 0 ? 0 : first.label.start)};
  }

  PieceOutput output_;
  std::vector<videoio::Fields> tracks_;
  std::set<std::string> leftOut_;
};

bool wantsTheFile(const Arguments& arguments, const Piece& first) {
  const std::string container = videoio::containerFor(arguments.text("output"));
  return first.fileSize > 0 && first.label.index == 0 && (container.empty() || videoio::isMp4(container)) &&
         !arguments.has("segment") && !arguments.has("fragmented");
}

}  // namespace

void decryptVeiled(Recording first, const Arguments& arguments, const Outputs& outputs, const Keyring& keys) {
  const std::vector<std::string> inputs = inputsOf(arguments);
  const std::vector<std::string> more(inputs.begin() + 1, inputs.end());
  const std::string name = first.name;
  const std::string path = arguments.text("output");
  const bool salvage = arguments.has("salvage");
  const Report report(arguments);

  // Files are verified first, which also tells whether they hold the whole source. A pipe is taken to.
  bool whole = !salvage && !hasRange(arguments);
  const bool verifiedFirst = path.empty() || std::none_of(inputs.begin(), inputs.end(), videoio::isLive);
  if (verifiedFirst) {
    PieceReader reader(std::move(first), more, false);
    const Verdict verdict = audit(reader, arguments, keys, report, [](Piece&, Carried&) {});
    if (!verdict.sound && !salvage) throw notAsRecorded(name, "");
    if (path.empty() && !verdict.asPainted)
      throw Failure(Status::Damaged,
                    name + ": damaged: what shows was changed. The sealed part is sound, and decrypts.");
    if (path.empty()) return report.line(name + ": " + verdict.text());
    whole = verdict.isWhole();
    first = Recording(inputs.front());
  }

  std::optional<FileRestorer> file;
  std::optional<PacketRestorer> packets;
  PieceReader reader(std::move(first), more, false);
  const Verdict verdict =
      audit(reader, arguments, keys, verifiedFirst ? Report() : report, [&](Piece& piece, Carried&) {
        if (!file && !packets && whole && wantsTheFile(arguments, piece)) file.emplace(outputs);
        if (!file && !packets) packets.emplace(arguments, outputs, piece);
        file ? file->add(piece) : packets->add(piece);
      });
  if (!verdict.sound && !salvage) throw notAsRecorded(name, "");
  if (file && !file->isComplete()) {
    throw Failure(Status::Damaged,
                  name + ": ends at " + timeText(verdict.last.end) +
                      ", so the source file does not come back whole. --from 0 gives what there is.");
  }
  file ? file->commit() : packets->commit();
  if (!verdict.sound) throw notAsRecorded(name, path);
  report.line(path + ": " + verdict.text() + (file ? " It is the source, byte for byte." : ""));
  if (reader.recording().video) reader.recording().video->requireEndedWell();
}

}  // namespace chaoscrypt::apps::video
