// Verifies, restores or rekeys lossless frames.
#include <cstring>

#include "job/video/lossless/output.hpp"
#include "job/video/opening.hpp"
#include "job/video/sequence_check.hpp"
#include "videoio/frame_reader.hpp"

namespace chaoscrypt::job::video {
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

/// Gives `sink` each frame until the first fault or, for salvage, to the end.
Verdict openFrames(const Recording& recording, const Opening& job,
                   const std::function<void(const OpenedFrame&, videoio::Frame&)>& sink) {
  const Run& run = job.outputs.run();
  Attempts attempts;
  SequenceCheck sequence("frame");
  FrameRemarks remarks(run);
  const auto requireAnyOpened = [&] {
    attempts.explain(recording.name);
    if (!attempts.anyOpened()) refuseUnsealed(recording);
  };
  Verdict verdict;
  videoio::FrameReader reader(*recording.video, videoio::Pixels::Bgr);
  for (; std::optional<videoio::Frame> cipher = reader.read(); ++verdict.frames) {
    run.goOn();
    OpenedFrame opened;
    try {
      opened = tryKeys(job.keys, verdict, [&](const Decryptor& key) {
        return openFrame(key, cipher->plane(0), job.options.context);
      });
    } catch (const Error& error) {
      remarks.add(attempts.failed(error), verdict.frames);
    }
    if (opened.stamp) {
      sequence.add(verdict.frames, *opened.stamp);
      attempts.succeeded();
    }
    if (!opened.fault.empty()) remarks.add(Notice::Kind::FrameChanged, verdict.frames, 1, {opened.fault});
    if (!job.options.salvage && verdict.frames + 1 == Attempts::kEnough) requireAnyOpened();
    if (job.options.salvage || (remarks.count() == 0 && sequence.isUnbroken())) sink(opened, *cipher);
  }
  run.goOn();
  requireAnyOpened();

  if (recording.showsMore()) remarks.add(Notice::Kind::ShownChanged, 0, verdict.frames);
  remarks.flush();
  const std::vector<Notice> faults = sequence.faults({true, true});
  for (const Notice& fault : faults) run.tell(fault);
  verdict.sound = faults.empty() && remarks.count() == 0 && sequence.isUnbroken();
  return verdict;
}

}  // namespace

Verdict openLossless(const Recording& recording, const Opening& job) {
  const std::string& path = job.outputs.options().path;
  std::optional<LosslessOutput> output;
  std::optional<Restorer> restorer;
  const Verdict verdict = openFrames(recording, job, [&](const OpenedFrame& opened, videoio::Frame& cipher) {
    // Not sooner, as a video of another kind should not be told to change its name.
    if (!output && !path.empty())
      restorer.emplace(output.emplace(job.outputs, *recording.video, Destination::Kind::Clear));
    if (restorer) restorer->add(opened, cipher);
  });
  if (output && (verdict.sound || job.options.salvage)) output->commit();
  if (!verdict.sound) throw notAsRecorded(recording.name, verdict, job.options.salvage ? path : "");
  return verdict;
}

Verdict rekeyLossless(const Recording& recording, const Opening& job, SealingKeys& keys) {
  std::optional<LosslessOutput> output;
  std::optional<FrameSealer> sealer;
  const Verdict verdict = openFrames(recording, job, [&](const OpenedFrame& opened, videoio::Frame& cipher) {
    if (!output) {
      output.emplace(job.outputs, *recording.video, Destination::Kind::Cipher);
      sealer.emplace([&] { return keys.next(); }, job.options.context, opened.frame.info().width,
                     opened.frame.info().height);
    }
    output->write(sealer->seal(opened.frame.view(), opened.region.rects(), opened.stamp->last).frame.view(),
                  cipher);
  });
  if (!verdict.sound) throw notAsRecorded(recording.name, verdict);
  output->commit();
  return verdict;
}

}  // namespace chaoscrypt::job::video
