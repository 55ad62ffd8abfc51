// chaoscrypt-video encrypt.
#include "chaoscrypt/video_frames.hpp"
#include "commands.hpp"
#include "frame_ranges.hpp"
#include "frame_reader.hpp"
#include "output_video.hpp"
#include "shell/console.hpp"
#include "shell/key_options.hpp"

namespace chaoscrypt::apps::video {
namespace {

/// Tells what each frame's cover lacks, as the recording goes.
class CoverReport {
 public:
  void add(const Coverage::Choice& choice, bool widened) {
    choice.faceMissed ? missed_.add(frames_, "no face found") : missed_.flush();
    widened ? widened_.add(frames_, "too many regions for the footer; covered their bounding box")
            : widened_.flush();
    covered_ += choice.regions.empty() ? 0 : 1;
    ++frames_;
  }
  std::uint64_t frames() const { return frames_; }
  void flush() {
    missed_.flush();
    widened_.flush();
  }
  void summarize(const std::string& output, bool detected) const {
    std::cout << output << ": " << countText(frames_) << ", " << covered_ << " with something covered";
    if (detected) std::cout << ", " << missed_.count() << " in which no face was found";
    std::cout << ".\n";
    if (covered_ == 0)
      say("warning: nothing is covered in any frame: the video shows all that the original does.");
    if (detected)
      say("warning: a detector misses faces, also in frames where it finds one. Watch the result first.");
  }

 private:
  FrameRemarks missed_;
  FrameRemarks widened_;
  std::uint64_t frames_ = 0;
  std::uint64_t covered_ = 0;
};

}  // namespace

void encryptVideo(const std::string& input, const Arguments& arguments,
                  const CoverageOptions& coverageOptions) {
  Coverage coverage(coverageOptions);
  OutputVideo output(arguments, input);
  // A camera opens only after the passphrase is typed, so that its first frames are not stale.
  FrameReader::requireReadable(input);
  const int cost = passphraseCost(arguments);
  const Encryptor encryptor(keysOrPassphrase(arguments, true), cost);
  FrameReader reader(input);
  deferInterrupts();
  output.start(Access::Usual, reader.framesPerSecond(), reader.isLive());

  cv::Mat frame = reader.read();
  const cv::Size size = frame.size();
  FrameSealer sealer(encryptor, arguments.text("context"), size.width, size.height);
  CoverReport report;
  while (!frame.empty()) {
    if (frame.size() != size) {
      throw Failure(Status::InputOutput, input + ": its size changes at frame " +
                                             std::to_string(report.frames()) + ". Cut the video there.");
    }
    if (!reader.isLive()) failIfStopped();
    const Coverage::Choice choice = coverage.next(frame);
    // The last frame says that it is, so the next is read first.
    cv::Mat following = wasInterrupted() && reader.isLive() ? cv::Mat() : reader.read();
    const FrameSealer::Sealed sealed = sealer.seal(viewOf(frame), choice.regions, following.empty());
    output.write(sealed.frame.view());
    report.add(choice, sealed.widened);
    frame = following;
  }
  report.flush();
  output.commit();

  report.summarize(arguments.text("output"), coverageOptions.faces.has_value());
  coverage.finish();
  if (const std::string doubt = reader.doubt(); !doubt.empty())
    say("warning: " + input + ": " + doubt + ". It may be damaged or cut short; keep it.");
}

}  // namespace chaoscrypt::apps::video
