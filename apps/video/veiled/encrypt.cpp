// chaoscrypt-video encrypt --veil.
#include <array>

#include "commands.hpp"
#include "shell/paint_option.hpp"
#include "veiled/piece_cutter.hpp"
#include "veiled/piece_output.hpp"
#include "videoio/encoder.hpp"

namespace chaoscrypt::apps::video {
namespace {

using videoio::kSecond;
using videoio::Packet;

/// Scaling and chroma filters carry a pixel so far into its neighbours.
constexpr int kSpread = 4;
/// A source that has no key frames still gives a video in which players can seek.
constexpr std::int64_t kLongestGop = 12 * kSecond;
/// A file's sound can lie so far behind its pictures. A live source's pieces do not wait.
constexpr std::int64_t kSoundLag = 3 * kSecond / 2;
constexpr std::size_t kMostWaitingGroups = 120;

void paintOver(const videoio::Frame& frame, const std::vector<Rect>& regions, PaintStyle style) {
  constexpr std::array<std::uint8_t, 3> kBlack{16, 128, 128};
  Region region = Region::fromRects({}, frame.width(), frame.height());
  for (std::size_t first = 0; first < regions.size(); first += limits::kRectangles) {
    const auto end = regions.begin() + std::min<std::size_t>(first + limits::kRectangles, regions.size());
    region = region.united(Region::fromRects({regions.begin() + first, end}, frame.width(), frame.height()));
  }
  if (region.empty()) return;
  region = region.grownTo({{2, 0, kSpread}, {2, 0, kSpread}});
  std::vector<Rect> halves;
  for (const Rect& rect : region.rects())
    halves.push_back({rect.x / 2, rect.y / 2, (rect.width + 1) / 2, (rect.height + 1) / 2});
  const ImageInfo half = frame.plane(1).info;
  const Region chroma = Region::Builder::unite(std::move(halves), half.width, half.height);
  for (std::uint32_t plane = 0; plane < kBlack.size(); ++plane)
    paint(frame.plane(static_cast<int>(plane)), plane == 0 ? region : chroma,
          {style, {kBlack[plane]}, plane, 1});
}

videoio::H264Options h264Options(const Arguments& arguments, bool live) {
  videoio::H264Options options{arguments.text("encoder")};
  arguments.read("crf", options.crf, 1, 51);
  options.reorder = !wantsFragments(arguments, live);
  options.live = live;
  return options;
}

/// Codes the painted frames, and writes each group of them with the piece of the source that it shows.
class Veiler {
 public:
  Veiler(const Job& job, const FileKeys& keys)
      : job_(job),
        keys_(keys),
        tick_(job.source.tick(job.source.mainTrack())),
        cutter_(job.source,
                job.source.isMp4() && !job.source.isLive() ? inputsOf(job.arguments).front() : "") {
    if (!job.arguments.has("keep-audio")) return;
    soundTrack_ = job.source.soundTrack();
    if (soundTrack_) {
      sound_.emplace(job.source, *soundTrack_);
    } else {
      say("warning: " + job.source.name() + ": has no sound for --keep-audio to keep.");
    }
  }

  std::int64_t addPacket(const Packet& packet) {
    bytesSinceFrame_ += packet.data.size();
    limits::check(bytesSinceFrame_, veiled_video::kMaxPieceBytes,
                  "the size in bytes of what lies between two of its frames");
    if (packet.track == soundTrack_) addSound(&packet);
    return cutter_.add(packet);
  }

  void addFrame(const videoio::Frame& frame) {
    const std::int64_t time = videoio::microseconds(frame.pts, tick_);
    bytesSinceFrame_ = 0;
    bool key = !encoder_;
    if (!encoder_) start(frame);
    if (key || frame.mark > stretch_) {
      key = key || cutter_.hasKeyFrame(stretch_, frame.mark) || time - lastKey_ >= kLongestGop;
      stretch_ = frame.mark;
      coming_.push_back({stretch_, frame.pts, {}});
    }
    if (key) lastKey_ = time;
    endPts_ = frame.pts + frame.duration;
    addCoded(encoder_->encode(&frame, key));
  }

  void finish() {
    if (sound_) addSound(nullptr);
    addCoded(encoder_->encode(nullptr));
    while (!groups_.empty()) writeGroup();
  }

  void commit() { output_->commit(); }

 private:
  /// The coded frames that carry one piece.
  struct Group {
    std::int64_t stretch;
    std::int64_t pts;
    std::vector<Packet> frames;
  };

  void start(const videoio::Frame& first) {
    const bool live = job_.source.isLive();
    encoder_ =
        videoio::Encoder::h264(first, {tick_, job_.source.frameRate()}, h264Options(job_.arguments, live));
    videoio::Contents contents{veiledContainer(job_.arguments.text("output")),
                               {encoder_->track()},
                               {},
                               wantsFragments(job_.arguments, live)};
    if (sound_) contents.tracks.push_back(sound_->track());
    videoio::setText(contents.description, "tag:comment", kVeiledComment);
    output_.emplace(job_.arguments, job_.outputs,
                    PieceOutput::Plan{contents, Access::Usual, live, job_.source.origin()});
  }

  void addSound(const Packet* packet) {
    for (Packet& converted : sound_->convert(packet)) {
      converted.track = 1;
      waitingSound_.add(std::move(converted), sound_->tick(), cutter_.now());
    }
  }

  void addCoded(std::vector<Packet> frames) {
    for (Packet& frame : frames) {
      // A frame that is coded ahead of its time can pass over a short stretch, which then joins its piece.
      for (bool opened = false; !coming_.empty() && coming_.front().pts <= frame.pts;
           opened = true, coming_.pop_front()) {
        if (!opened) groups_.push_back(coming_.front());
        groups_.back().stretch = coming_.front().stretch;
      }
      groups_.back().frames.push_back(std::move(frame));
    }
    while (groups_.size() > 1 &&
           (job_.source.isLive() || groups_.size() > kMostWaitingGroups ||
            std::abs(cutter_.now() - videoio::microseconds(groups_[1].pts, tick_)) >= kSoundLag))
      writeGroup();
  }

  void writeGroup() {
    Group group = std::move(groups_.front());
    groups_.pop_front();
    const std::int64_t origin = job_.source.origin();
    veiled_video::Label label;
    label.last = groups_.empty();
    label.frames = group.frames.size();
    label.start = videoio::microseconds(group.pts, tick_) - origin;
    label.end = videoio::microseconds(label.last ? endPts_ : groups_.front().pts, tick_) - origin;
    veiled_video::Piece piece = cutter_.take(group.stretch, label);
    for (const Packet& frame : group.frames) piece.shown = veiled_video::extended(piece.shown, {frame.data});
    const Bytes sealed = veiled_video::sealPiece(keys_.next(), piece, job_.arguments.text("context"));

    // A fragment ends where its last frame says, and the next must start there.
    if (!label.last)
      group.frames.back().duration = groups_.front().frames.front().dts - group.frames.back().dts;
    output_->begin(label.start + origin, group.frames.front().key);
    for (Packet& packet : waitingSound_.takeBefore(label.last ? INT64_MAX : label.end + origin))
      group.frames.push_back(std::move(packet));
    output_->writeVeiled(std::move(group.frames), sealed, 0);
  }

  const Job& job_;
  const FileKeys& keys_;
  videoio::Fraction tick_;
  PieceCutter cutter_;
  std::optional<int> soundTrack_;
  std::optional<videoio::PublicSound> sound_;
  WaitingPackets waitingSound_;
  std::optional<videoio::Encoder> encoder_;
  std::optional<PieceOutput> output_;
  std::uint64_t bytesSinceFrame_ = 0;
  std::int64_t stretch_ = 0;
  std::int64_t lastKey_ = 0;
  std::int64_t endPts_ = 0;
  std::deque<Group> coming_;  ///< Their first frames are still in the encoder.
  std::deque<Group> groups_;  ///< The last is still growing.
};

}  // namespace

void checkVeiled(const Arguments& arguments) {
  veiledContainer(arguments.text("output"));
  videoio::requireH264Encoder(h264Options(arguments, false));
}

void encryptVeiled(const Job& job, const FileKeys& keys) {
  Veiler veiler(job, keys);
  videoio::FrameReader reader(job.source, videoio::Pixels::Yuv,
                              [&](const Packet& packet) { return veiler.addPacket(packet); });
  job.coverage.start(reader);
  const PaintStyle style = veilStyleFrom(job.arguments);
  while (const std::optional<Coverage::Covered> covered = job.coverage.next()) {
    paintOver(covered->frame, covered->regions, style);
    veiler.addFrame(covered->frame);
  }
  veiler.finish();
  job.coverage.finish([&] { veiler.commit(); });
  if (!job.arguments.has("sidecar"))
    say("coding the video anew, as sites and messengers do, removes its sealed part. Keep this file, or use "
        "--sidecar.");
}

}  // namespace chaoscrypt::apps::video
