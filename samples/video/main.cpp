#include <opencv2/core/utils/logger.hpp>

#include "commands.hpp"
#include "failure.hpp"
#include "files/interrupts.hpp"
#include "kit/options.hpp"

namespace chaoscrypt::video {
namespace {

constexpr const char* kUsage = R"(Hides faces or regions of a video, and restores every frame exactly.

  chaoscrypt-video encrypt IN -o OUT.mkv [what to cover] [key]
  chaoscrypt-video decrypt IN -o OUT.mkv [--salvage] [key]
  chaoscrypt-video verify IN [key]

IN is a file, a pipe, - or a camera such as /dev/video0. OUT is lossless (FFV1) and has no sound.
With nothing named to cover, whole frames are. With no key, it asks for a passphrase.
A detector misses faces: watch the result before you pass it on.)";

constexpr const char* kExamples = R"(Examples:
  chaoscrypt keygen --x25519 -o archive.key > archive.pub
  chaoscrypt-video encrypt street.mp4 -o sealed.mkv --faces --recipient archive.pub
  chaoscrypt-video decrypt sealed.mkv -o street.mkv --key-file archive.key

Exit status: 0 done, 1 input or output, 2 usage, 3 wrong key, 4 damaged, 5 not encrypted.)";

struct CommandLine {
  std::vector<std::string> words;
  Job job;
  CoverageOptions coverage;
  FaceOptions faces;
  bool findFaces = false;
  bool salvage = false;
};

void declare(kit::Options& options, CommandLine& line) {
  options.positionals(line.words);
  options.text("output,o", "OUT", line.job.output, "a .mkv or .avi file");
  options.flag("force,f", line.job.force, "replace OUT if it exists");
  options.list("region", "X,Y,W,H", line.coverage.regions, "cover this in every frame; also WxH+X+Y");
  options.text("regions", "FILE", line.coverage.trackFile, "cover what its lines name: FIRST[-LAST] X,Y,W,H");
  options.flag("faces", line.findFaces, "cover the faces that a detector finds");
  options.list("cascade", "FILE", line.faces.cascades, "an OpenCV cascade, in place of frontal faces");
  options.integer("min-face", line.faces.minSide, 1, 10000, "the smallest face to look for, in pixels (24)");
  options.integer("margin", line.faces.marginPercent, 0, 400,
                  "percent of a face's size to add on each side (25)");
  options.integer("hold", line.coverage.holdFrames, 0, 1000,
                  "frames for which a face's place stays covered (5)");
  options.flag("cover-missed", line.coverage.coverMissed, "cover the whole frame where no face is found");
  options.text("key-file,k", "FILE", line.job.keys.keyFile, "a file from chaoscrypt keygen");
  options.text("passphrase-file", "FILE", line.job.keys.passphraseFile, "a file of one line");
  options.list("recipient", "KEY", line.job.keys.recipients, "a public key, or a file that holds one");
  options.integer("passphrase-cost", line.job.keys.cost, limits::kMinScryptLogN, limits::kMaxScryptLogN,
                  "derive the key with 2^N KiB of memory (18)");
  options.integer("max-passphrase-cost", line.job.keys.maxCost, limits::kMinScryptLogN,
                  limits::kMaxScryptLogN, "let a passphrase take up to 2^N KiB (20)");
  options.text("context", "TEXT", line.job.context, "names the video; decrypting needs the same text");
  options.flag("salvage", line.salvage, "write what can be restored of a damaged video");
}

void refuseUnless(bool allowed, const kit::Options& options, std::initializer_list<const char*> names,
                  const char* condition) {
  for (const std::string name : names) {
    if (!allowed && options.given(name))
      throw Failure(kUsageStatus, "--" + name + " goes only with " + condition + ".");
  }
}

int run(int argc, const char* const* argv) {
  kit::Options options(kUsage, kExamples);
  CommandLine line;
  declare(options, line);
  if (!options.parse(argc, argv)) return 0;
  const std::string command = line.words.empty() ? "" : line.words.front();
  if ((command != "encrypt" && command != "decrypt" && command != "verify") || line.words.size() != 2)
    throw Failure(kUsageStatus, "give encrypt, decrypt or verify, and one video. See --help.");
  refuseUnless(command != "verify", options, {"output", "force"}, "encrypt or decrypt");
  refuseUnless(command == "decrypt", options, {"salvage"}, "decrypt");
  refuseUnless(command == "encrypt", options, {"region", "regions", "faces", "recipient", "passphrase-cost"},
               "encrypt");
  refuseUnless(command != "encrypt", options, {"max-passphrase-cost"}, "decrypt or verify");
  refuseUnless(!options.given("key-file") && !options.given("recipient"), options, {"passphrase-cost"},
               "a passphrase");
  refuseUnless(line.findFaces, options, {"cascade", "min-face", "margin", "hold", "cover-missed"}, "--faces");
  if (command != "verify" && line.job.output.empty())
    throw Failure(kUsageStatus, "name the result with -o OUT.mkv.");

  Job& job = line.job;
  job.input = line.words[1];
  if (line.findFaces) line.coverage.faces = line.faces;

  cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
  command == "encrypt" ? encryptVideo(job, line.coverage) : decryptVideo(job, line.salvage);
  return 0;
}

}  // namespace
}  // namespace chaoscrypt::video

int main(int argc, char** argv) {
  using namespace chaoscrypt;
  cli::guardProcess();
  return kit::runProgram(video::kProgram, [&] { return video::run(argc, argv); });
}
