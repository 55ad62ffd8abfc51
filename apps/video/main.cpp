// chaoscrypt-video: its commands, and the option for each way out of an error.
#include <cstring>

#include "commands.hpp"

namespace chaoscrypt::apps::video {
namespace {

const char* optionFor(Remedy remedy) {
  switch (remedy) {
    case Remedy::Salvage:
      return " decrypt --salvage restores what is left.";
    case Remedy::TakeExcerpt:
      return " If it was cut on purpose, --excerpt takes what there is.";
    case Remedy::AllowLoss:
      return " --allow-loss accepts the loss.";
    case Remedy::PassEmptyVideo:
      return " Watch it, then give --if-none pass.";
    case Remedy::OpenSidecarAlone:
      return " To get that source, name the sidecar in place of the video.";
    case Remedy::TakeWholeGops:
      return " --whole-gops accepts that.";
    case Remedy::SayFrameNumbering:
      return " Give --frame-numbers timed for pictures that FFmpeg wrote at the frame rate, or stored for "
             "OpenCV's count.";
    case Remedy::UseSidecar:
      return " Add --sidecar, or compress the source first.";
    case Remedy::RaisePixelLimit:
      return " If the video is that large, raise the limit with --max-pixels.";
    default:
      return "";
  }
}

constexpr const char* kExamples = R"(  chaoscrypt keygen --x25519 -o archive.key > archive.pub
  chaoscrypt-video encrypt street.mp4 -o public.mp4 --faces --recipient archive.pub
  chaoscrypt-video decrypt public.mp4 -o restored.mp4 --key-file archive.key
)";

/// An address can hold a password, and other users can read a process's arguments.
std::vector<std::string> takeWords(int argc, char** argv) {
  std::vector<std::string> words(argv + 1, argv + argc);
  for (int i = 1; i < argc; ++i) {
    if (char* const scheme = std::strstr(argv[i], "://"))
      std::memset(scheme + 3, 'x', std::strlen(scheme + 3));
  }
  return words;
}

}  // namespace

}  // namespace chaoscrypt::apps::video

int main(int argc, char** argv) {
  using namespace chaoscrypt::apps::video;
  return chaoscrypt::apps::runProgram({"chaoscrypt-video", optionFor}, [words = takeWords(argc, argv)] {
    return chaoscrypt::apps::runOneOf({encryptCommand(), recordCommand(), decryptCommand(), verifyCommand(),
                                       rekeyCommand(), reviseCommand(), inspectCommand(), detectCommand()},
                                      "Hides faces or regions of a video, and restores it exactly.",
                                      kExamples, words);
  });
}
