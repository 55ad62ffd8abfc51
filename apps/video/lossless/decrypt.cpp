// chaoscrypt-video decrypt, verify and rekey, of lossless frames.
#include <cstring>

#include "commands.hpp"
#include "lossless/output.hpp"
#include "opening.hpp"
#include "sequence_check.hpp"

namespace chaoscrypt::apps::video {
namespace {

/// Gives the output one frame for each of the input's, black where there is none that fits.
class Restorer {
 public:
  explicit Restorer(LosslessOutput& output) : output_(output) {}

  void add(const OpenedFrame& opened, videoio::Frame& cipher) {
    const ImageInfo& info = opened.frame.info();
    if (black_.empty() && !opened.stamp) {
      owed_.emplace_back(cipher.pts, cipher.duration);
      return;
    }
    if (black_.empty()) {
      black_ = Image(info);
      std::memset(black_.view().data, 0, info.rowBytes() * info.height);
      const std::pair own(cipher.pts, cipher.duration);
      for (const auto& time : owed_) {
        std::tie(cipher.pts, cipher.duration) = time;
        output_.write(black_.view(), cipher);
      }
      std::tie(cipher.pts, cipher.duration) = own;
    }
    output_.write(info == black_.info() ? opened.frame.view() : std::as_const(black_).view(), cipher);
  }

 private:
  LosslessOutput& output_;
  Image black_;
  std::vector<std::pair<std::int64_t, std::int64_t>>
      owed_;  ///< The times of frames before the size is known.
};

/// Opens frames and keeps account of what is wrong with them.
class Audit {
 public:
  Audit(const Recording& recording, const Arguments& arguments, const Keyring& keys)
      : recording_(recording),
        context_(arguments.text("context")),
        keys_(keys),
        report_(arguments),
        remarks_(report_) {}

  OpenedFrame open(ConstImageView cipher) {
    OpenedFrame opened;
    try {
      opened =
          keys_.tryEach([&](const Decryptor& decryptor) { return openFrame(decryptor, cipher, context_); });
    } catch (const Error& error) {
      opened.fault = opening_.failed(recording_.name, error);
    }
    if (opened.stamp) {
      sequence_.add(frames_, *opened.stamp);
      opening_.succeeded();
    }
    if (!opened.fault.empty()) remarks_.add(frames_, opened.fault);
    ++frames_;
    return opened;
  }

  std::uint64_t frames() const { return frames_; }
  bool anyFault() const { return remarks_.count() > 0 || !sequence_.isUnbroken(); }
  void requireAnyOpened() const {
    opening_.explain();
    if (!opening_.anyOpened()) refuseUnsealed(recording_);
  }

  /// Prints what is left to say, and returns whether the video is exactly as recorded.
  bool finish() {
    remarks_.flush();
    const std::vector<std::string> faults = sequence_.faults(false);
    for (const std::string& fault : faults) report_.line(fault);
    return faults.empty() && !anyFault();
  }

 private:
  const Recording& recording_;
  std::string context_;
  const Keyring& keys_;
  Report report_;
  Opening opening_;
  SequenceCheck sequence_{"frame"};
  FrameRemarks remarks_;
  std::uint64_t frames_ = 0;
};

/// Gives `sink` each frame until the first fault or, with --salvage, to the end. Returns whether all is
/// sound.
bool openFrames(const Recording& recording, const Arguments& arguments, const Keyring& keys,
                const std::function<void(const OpenedFrame&, videoio::Frame&)>& sink) {
  const bool salvage = arguments.has("salvage");
  Audit audit(recording, arguments, keys);
  videoio::FrameReader reader(*recording.video, videoio::Pixels::Bgr);
  while (std::optional<videoio::Frame> cipher = reader.read()) {
    failIfStopped();
    const OpenedFrame opened = audit.open(cipher->plane(0));
    if (!salvage && audit.frames() == Opening::kAttempts) audit.requireAnyOpened();
    if (salvage || !audit.anyFault()) sink(opened, *cipher);
  }
  failIfStopped();
  audit.requireAnyOpened();
  return audit.finish();
}

void reportSound(const Arguments& arguments, const std::string& name, std::uint64_t frames) {
  Report(arguments).line(name + ": " + countText(frames) + ", complete, in order and unchanged.");
}

}  // namespace

void decryptLossless(const Recording& recording, const Arguments& arguments, const Outputs& outputs,
                     const Keyring& keys) {
  const std::string path = arguments.text("output");
  const bool salvage = arguments.has("salvage");
  std::optional<LosslessOutput> output;
  std::optional<Restorer> restorer;
  std::uint64_t frames = 0;
  const bool sound =
      openFrames(recording, arguments, keys, [&](const OpenedFrame& opened, videoio::Frame& cipher) {
        ++frames;
        // Not sooner, as a video of another kind should not be told to change its name.
        if (!output && !path.empty())
          restorer.emplace(output.emplace(outputs, *recording.video, Access::OwnerOnly, false));
        if (restorer) restorer->add(opened, cipher);
      });
  if (output && (sound || salvage)) output->commit();
  if (!sound) throw notAsRecorded(recording.name, salvage ? path : "");
  reportSound(arguments, output ? path : recording.name, frames);
}

void rekeyLossless(const Recording& recording, const Arguments& arguments, const Outputs& outputs,
                   const Keyring& keys, const FileKeys& newKeys) {
  std::optional<LosslessOutput> output;
  std::optional<FrameSealer> sealer;
  std::uint64_t frames = 0;
  const bool sound =
      openFrames(recording, arguments, keys, [&](const OpenedFrame& opened, videoio::Frame& cipher) {
        if (frames++ == 0) {
          output.emplace(outputs, *recording.video, Access::Usual, false);
          sealer.emplace(newKeys, arguments.text("context"), opened.frame.info().width,
                         opened.frame.info().height);
        }
        output->write(
            sealer->seal(opened.frame.view(), opened.region.rects(), opened.stamp->last).frame.view(),
            cipher);
      });
  if (!sound) throw notAsRecorded(recording.name, "");
  output->commit();
  reportSound(arguments, arguments.text("output"), frames);
}

}  // namespace chaoscrypt::apps::video
