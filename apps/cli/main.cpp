// The command line: its commands, and the option for each way out of an error.
#include "commands/commands.hpp"

namespace chaoscrypt::apps::cli {
namespace {

const char* optionFor(Remedy remedy) {
  switch (remedy) {
    case Remedy::Salvage:
      return " Add --salvage to restore what is left.";
    case Remedy::AllowChaos:
      return " Add --allow-chaos.";
    case Remedy::RaisePixelLimit:
      return " If the picture is that large, raise the limit with --max-pixels.";
    case Remedy::UseLessMemory:
      return " For many files, fewer --jobs take less.";
    case Remedy::ScaleBeforeSending:
      return " --max-side does that.";
    case Remedy::PassOrHideWhole:
      return " Look at it, then give --if-none pass or --if-none whole.";
    case Remedy::HideAsFile:
      return " --as-file encrypts any file whole.";
    case Remedy::LeaveOutExtras:
      return " --veil or --as-file keeps it all, and --pixels-only leaves the rest out.";
    case Remedy::OpenSidecarAlone:
      return " To get that original, name the sidecar in place of the picture.";
    case Remedy::SayMaskColour:
      return " Give --mask-hides dark to hide the marks, or --mask-hides light to hide all else.";
    default:
      return "";
  }
}

constexpr const char* kExamples = R"(  chaoscrypt keygen -o my.key
  chaoscrypt encrypt photo.jpg -o public.jpg --region 160,50,130,140 --key-file my.key
  chaoscrypt decrypt public.jpg -o original.jpg --key-file my.key
)";

}  // namespace

}  // namespace chaoscrypt::apps::cli

int main(int argc, char** argv) {
  using namespace chaoscrypt::apps::cli;
  return chaoscrypt::apps::runProgram({"chaoscrypt", optionFor}, [&] {
    return chaoscrypt::apps::runOneOf(
        {keygenCommand(), encryptCommand(), decryptCommand(), rekeyCommand(), reviseCommand(),
         verifyCommand(), inspectCommand(), analyzeCommand(), detectCommand(), getModelCommand()},
        "Hides a picture, or parts of it, in a file that is still a picture, and restores it exactly.",
        kExamples, {argv + 1, argv + argc});
  });
}
