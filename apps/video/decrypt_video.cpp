// chaoscrypt-video decrypt and verify.
#include "chaoscrypt/video_frames.hpp"
#include "commands.hpp"
#include "frame_ranges.hpp"
#include "frame_reader.hpp"
#include "output_video.hpp"
#include "sequence_check.hpp"
#include "shell/console.hpp"
#include "shell/key_options.hpp"

namespace chaoscrypt::apps::video {
namespace {

/// If none of so many frames opens, the key or the file is wrong as a whole. Salvage reads on.
constexpr std::uint64_t kFramesToTry = 25;

std::string faultOf(const Error& error) {
  if (error.code() == ErrorCode::WrongKey) return "encrypted with another key";
  if (error.code() == ErrorCode::NotEncrypted) return "not encrypted";
  return "cannot be opened";
}

/// Gives the output one frame for each of the input's, black where there is none that fits.
class Restorer {
 public:
  explicit Restorer(OutputVideo& output) : output_(output) {}

  void add(const OpenedFrame& opened) {
    ++owed_;
    const ImageInfo& info = opened.frame.info();
    if (black_.empty() && opened.stamp) black_ = cv::Mat::zeros(info.height, info.width, CV_8UC3);
    if (black_.empty()) return;
    const ConstImageView black = viewOf(black_);
    for (; owed_ > 1; --owed_) output_.write(black);
    output_.write(info == black.info ? opened.frame.view() : black);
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
  Audit(std::string input, const Arguments& arguments, int maxCost)
      : input_(std::move(input)),
        context_(arguments.text("context")),
        decryptor_(keysOrPassphrase(arguments, false).front(), maxCost),
        refusal_(Status::NotEncrypted, input_ + ": not a video from chaoscrypt-video.") {}

  OpenedFrame open(const cv::Mat& cipher) {
    OpenedFrame opened;
    try {
      opened = openFrame(decryptor_, viewOf(cipher), context_);
    } catch (const Error& error) {
      opened.fault = faultOf(error);
      if (refusal_.status() == Status::NotEncrypted) refusal_ = Failure(input_, error);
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
  std::string context_;
  Decryptor decryptor_;
  Failure refusal_;
  SequenceCheck sequence_;
  FrameRemarks remarks_;
  std::uint64_t frames_ = 0;
  bool anyOpened_ = false;
};

}  // namespace

void decryptVideo(const std::string& input, const Arguments& arguments) {
  const std::string path = arguments.text("output");
  const bool salvage = arguments.has("salvage");
  std::optional<OutputVideo> output;
  if (!path.empty()) output.emplace(arguments, input);
  FrameReader::requireReadable(input);
  Audit audit(input, arguments, maxPassphraseCost(arguments));
  FrameReader reader(input);
  deferInterrupts();
  std::optional<Restorer> restorer;
  if (output) {
    output->start(Access::OwnerOnly, reader.framesPerSecond(), false);
    restorer.emplace(*output);
  }

  for (cv::Mat cipher = reader.read(); !cipher.empty(); cipher = reader.read()) {
    failIfStopped();
    const OpenedFrame opened = audit.open(cipher);
    if (!salvage && audit.frames() == kFramesToTry) audit.requireAnyOpened();
    if (restorer && (salvage || !audit.anyFrameFaulty())) restorer->add(opened);
  }
  audit.requireAnyOpened();

  const bool sound = audit.finish();
  if (output && (sound || salvage)) output->commit();
  if (!sound) {
    throw Failure(Status::Damaged, input + ": damaged: it is not the video that was recorded. " +
                                       (salvage ? "What could be restored is in " + path + "."
                                                : "decrypt --salvage restores what is left."));
  }
  std::cout << (output ? path : input) << ": " << countText(audit.frames())
            << ", complete, in order and unchanged.\n";
}

}  // namespace chaoscrypt::apps::video
