// chaoscrypt-video: its options, and which go together.
#include <opencv2/core/utils/logger.hpp>

#include "commands.hpp"
#include "shell/command.hpp"
#include "shell/key_options.hpp"

namespace chaoscrypt::apps::video {
namespace {

constexpr const char* kUsage = R"(Hides faces or regions of a video, and restores every frame exactly.

IN is a file, a pipe, - or a camera such as /dev/video0. OUT is lossless (FFV1) and has no sound.
With nothing named to cover, whole frames are. With no key, it asks for a passphrase.
A detector misses faces: watch the result before you pass it on.)";

constexpr const char* kExamples = R"(  chaoscrypt keygen --x25519 -o archive.key > archive.pub
  chaoscrypt-video encrypt street.mp4 -o sealed.mkv --faces --recipient archive.pub
  chaoscrypt-video decrypt sealed.mkv -o street.mkv --key-file archive.key

Exit status: 0 done, 1 input or output, 2 usage, 3 wrong key, 4 damaged, 5 not encrypted.
)";

const char* optionFor(Remedy remedy) {
  return remedy == Remedy::RaisePassphraseCost ? " Raise it with --max-passphrase-cost." : "";
}

CoverageOptions coverageFrom(const Arguments& arguments) {
  CoverageOptions coverage;
  coverage.regions = arguments.texts("region");
  coverage.trackFile = arguments.text("regions");
  coverage.coverMissed = arguments.has("cover-missed");
  arguments.read("hold", coverage.holdFrames, 0, 1000);
  if (!arguments.has("faces")) return coverage;
  FaceOptions& faces = coverage.faces.emplace(FaceOptions{arguments.texts("cascade")});
  arguments.read("min-face", faces.minSide, 1, 10000);
  arguments.read("margin", faces.marginPercent, 0, 400);
  return coverage;
}

Status run(const Arguments& arguments) try {
  const std::vector<std::string>& words = arguments.operands();
  const std::string command = words.empty() ? "" : words.front();
  if ((command != "encrypt" && command != "decrypt" && command != "verify") || words.size() != 2)
    throw Failure(Status::Usage, "give encrypt, decrypt or verify, and one video. See --help.");
  arguments.allowOnly(command != "verify", {"output", "force"}, "encrypt or decrypt");
  arguments.allowOnly(command == "decrypt", {"salvage"}, "decrypt");
  arguments.allowOnly(command == "encrypt", {"region", "regions", "faces", "recipient", "passphrase-cost"},
                      "encrypt");
  arguments.allowOnly(command != "encrypt", {"max-passphrase-cost"}, "decrypt or verify");
  arguments.allowOnly(!arguments.has("key-file") && !arguments.has("recipient"), {"passphrase-cost"},
                      "a passphrase");
  arguments.allowOnly(arguments.has("faces"), {"cascade", "min-face", "margin", "hold", "cover-missed"},
                      "--faces");
  if (command != "verify" && !arguments.has("output"))
    throw Failure(Status::Usage, "name the result with -o OUT.mkv.");

  cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
  command == "encrypt" ? encryptVideo(words[1], arguments, coverageFrom(arguments))
                       : decryptVideo(words[1], arguments);
  return Status::Done;
} catch (const cv::Exception& error) {
  throw Failure(Status::InputOutput, error.err);
}

Command describeCommand() {
  return {
      "",
      kUsage,
      "encrypt IN -o OUT.mkv [what to cover] [key]\ndecrypt IN -o OUT.mkv [--salvage] [key]\nverify IN [key]",
      joined({{{"output", "OUT", "A .mkv or .avi file.", 'o'},
               {"force", nullptr, "Replace OUT if it exists.", 'f'},
               {"region", "X,Y,W,H", "Cover this in every frame; also WxH+X+Y.", 0, true},
               {"regions", "FILE", "Cover what its lines name: FIRST[-LAST] X,Y,W,H."},
               {"faces", nullptr, "Cover the faces that a detector finds."},
               {"cascade", "FILE", "An OpenCV cascade, in place of frontal faces.", 0, true},
               {"min-face", "N", "The smallest face to look for, in pixels (24)."},
               {"margin", "N", "Percent of a face's size to add on each side (25)."},
               {"hold", "N", "Frames for which a face's place stays covered (5)."},
               {"cover-missed", nullptr, "Cover the whole frame where no face is found."},
               {"recipient", "KEY", "A public key, or a file that holds one.", 0, true},
               {"passphrase-cost", "N", "Derive the key with 2^N KiB of memory (18)."},
               {"max-passphrase-cost", "N", "Let a passphrase take up to 2^N KiB (20)."},
               {"salvage", nullptr, "Write what can be restored of a damaged video."}},
              keyOptions()}),
      kExamples,
      run};
}

}  // namespace
}  // namespace chaoscrypt::apps::video

int main(int argc, char** argv) {
  namespace apps = chaoscrypt::apps;
  return apps::runProgram({"chaoscrypt-video", apps::video::optionFor}, [&] {
    return apps::runCommand(apps::video::describeCommand(), {argv + 1, argv + argc});
  });
}
