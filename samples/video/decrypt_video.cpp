#include "commands.hpp"
#include "frame_cipher.hpp"
#include "frame_ranges.hpp"
#include "frame_reader.hpp"
#include "output_video.hpp"
#include "sequence_check.hpp"
#include "stop_signal.hpp"

namespace chaoscrypt::video {
namespace {

/// If none of so many frames opens, the key or the file is wrong as a whole. Salvage reads on.
constexpr std::uint64_t kFramesToTry = 25;

std::string faultOf(const cv::Exception& error) {
  if (statusOf(error) == kWrongKeyStatus) return "encrypted with another key";
  if (statusOf(error) == kNotEncryptedStatus) return "not encrypted";
  return "cannot be opened";
}

/// Gives the output one frame for each of the input's, black where there is none that fits.
class Restorer {
 public:
  explicit Restorer(OutputVideo& output) : output_(output) {}

  void add(const FrameOpener::Opened& opened) {
    ++owed_;
    if (black_.empty() && opened.stamp) black_ = cv::Mat::zeros(opened.frame.size(), CV_8UC3);
    if (black_.empty()) return;
    for (; owed_ > 1; --owed_) output_.write(black_);
    const bool fits = opened.frame.size() == black_.size() && opened.frame.type() == black_.type();
    output_.write(fits ? opened.frame : black_);
    owed_ = 0;
  }

 private:
  OutputVideo& output_;
  cv::Mat black_;
  std::uint64_t owed_ = 0;
};

/// Opens frames and keeps account of what is wrong with them.
class Audit {
 public:
  Audit(const Job& job, const cc::Key& key)
      : input_(job.input),
        opener_(about("", [&] { return FrameOpener(key, job.keys.maxCost, job.context); })),
        refusal_(kNotEncryptedStatus, input_ + ": not a video from chaoscrypt-video.") {}

  FrameOpener::Opened open(const cv::Mat& cipher) {
    FrameOpener::Opened opened;
    try {
      opened = opener_.open(cipher);
    } catch (const cv::Exception& error) {
      if (cc::errorCode(error) == cc::ERROR_NO_MEMORY) throw;
      opened.fault = faultOf(error);
      if (refusal_.status == kNotEncryptedStatus)
        refusal_ = Failure(statusOf(error), input_ + ": " + error.err);
    }
    if (opened.stamp) sequence_.add(frames_, *opened.stamp);
    anyOpened_ = anyOpened_ || opened.stamp;
    if (!opened.fault.empty()) remarks_.add(frames_, opened.fault);
    ++frames_;
    return opened;
  }

  std::uint64_t frames() const { return frames_; }
  bool anyFrameFaulty() const { return remarks_.count() > 0; }
  void requireAnyOpened() const {
    if (!anyOpened_) throw Failure(refusal_);
  }

  /// Prints what is left to say, and returns whether the video is exactly as recorded.
  bool finish() {
    remarks_.flush();
    const std::vector<std::string> faults = sequence_.faults();
    for (const std::string& fault : faults) printLine(fault);
    return faults.empty() && !anyFrameFaulty();
  }

 private:
  std::string input_;
  FrameOpener opener_;
  Failure refusal_;
  SequenceCheck sequence_;
  FrameRemarks remarks_;
  std::uint64_t frames_ = 0;
  bool anyOpened_ = false;
};

}  // namespace

void decryptVideo(const Job& job, bool salvage) {
  std::optional<OutputVideo> output;
  if (!job.output.empty()) output.emplace(job.output, job.input, job.force);
  FrameReader::requireReadable(job.input);
  Audit audit(job, decryptionKey(job.keys, job.input));
  FrameReader reader(job.input);
  catchStopSignals();
  std::optional<Restorer> restorer;
  if (output) {
    output->start(cli::Access::OwnerOnly, reader.framesPerSecond(), false);
    restorer.emplace(*output);
  }

  for (cv::Mat cipher = reader.read(); !cipher.empty(); cipher = reader.read()) {
    failIfStopped();
    const FrameOpener::Opened opened = audit.open(cipher);
    if (!salvage && audit.frames() == kFramesToTry) audit.requireAnyOpened();
    if (restorer && (salvage || !audit.anyFrameFaulty())) restorer->add(opened);
  }
  audit.requireAnyOpened();

  const bool sound = audit.finish();
  if (output && (sound || salvage)) output->commit();
  if (!sound) {
    throw Failure(kDamagedStatus, job.input + ": damaged: it is not the video that was recorded. " +
                                      (salvage ? "What could be restored is in " + job.output + "."
                                               : "decrypt --salvage restores what is left."));
  }
  std::cout << (output ? job.output : job.input) << ": " << countText(audit.frames())
            << ", complete, in order and unchanged.\n";
}

}  // namespace chaoscrypt::video
