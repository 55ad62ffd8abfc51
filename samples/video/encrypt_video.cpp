#include "commands.hpp"
#include "frame_cipher.hpp"
#include "frame_ranges.hpp"
#include "frame_reader.hpp"
#include "output_video.hpp"
#include "stop_signal.hpp"

namespace chaoscrypt::video {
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
    if (covered_ == 0) warn("nothing is covered in any frame: the video shows all that the original does.");
    if (detected) warn("a detector misses faces, also in frames where it finds one. Watch the result first.");
  }

 private:
  FrameRemarks missed_;
  FrameRemarks widened_;
  std::uint64_t frames_ = 0;
  std::uint64_t covered_ = 0;
};

}  // namespace

void encryptVideo(const Job& job, const CoverageOptions& coverageOptions) {
  Coverage coverage(coverageOptions);
  OutputVideo output(job.output, job.input, job.force);
  // A camera opens only after the passphrase is typed, so that its first frames are not stale.
  FrameReader::requireReadable(job.input);
  const cv::Ptr<cc::Encryptor> encryptor = makeEncryptor(job.keys, job.input);
  FrameReader reader(job.input);
  catchStopSignals();
  output.start(cli::Access::Usual, reader.framesPerSecond(), reader.isLive());

  cv::Mat frame = reader.read();
  const cv::Size size = frame.size();
  FrameSealer sealer(encryptor, job.context, size);
  CoverReport report;
  while (!frame.empty()) {
    if (frame.size() != size) {
      throw Failure(kFailedStatus, job.input + ": its size changes at frame " +
                                       std::to_string(report.frames()) + ". Cut the video there.");
    }
    if (!reader.isLive()) failIfStopped();
    const Coverage::Choice choice = coverage.next(frame);
    // The last frame says that it is, so the next is read first.
    cv::Mat following = stopRequested() && reader.isLive() ? cv::Mat() : reader.read();
    const FrameSealer::Sealed sealed = sealer.seal(frame, choice.regions, following.empty());
    output.write(sealed.frame);
    report.add(choice, sealed.widened);
    frame = following;
  }
  report.flush();
  output.commit();

  report.summarize(job.output, coverageOptions.faces.has_value());
  coverage.finish();
  if (const std::string doubt = reader.doubt(); !doubt.empty())
    warn(job.input + ": " + doubt + ". It may be damaged or cut short; keep it.");
}

}  // namespace chaoscrypt::video
