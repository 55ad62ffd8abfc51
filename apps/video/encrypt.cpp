// chaoscrypt-video encrypt and detect.
#include "commands.hpp"
#include "hide_options.hpp"
#include "shell/console.hpp"
#include "shell/key_options.hpp"

namespace chaoscrypt::apps::video {
namespace {

using namespace job::video;

constexpr Option kAllowLossOption{
    "allow-loss", nullptr,
    "Let a lossless video drop sound, deep samples and whatever else it has no place for."};

Options veilOptions() {
  return joined(
      {paintOptions(),
       {kSidecarOption,
        {"start-time", "T",
         "Seal this time of day for the first frame, such as 2026-12-31T06:46:50Z. A camera needs none."}},
       streamingOptions()});
}

Status encrypt(const Arguments& arguments) {
  const std::string source = sourceFrom(arguments);
  HideOptions options = hideOptionsFrom(arguments);
  options.form = arguments.has("veil") ? Form::Veiled : formFor(arguments.text("output"));
  arguments.allowOnly(options.form == Form::Veiled, veilOptions(), "--veil");
  arguments.allowOnly(options.form != Form::Veiled, {kAllowLossOption}, "a lossless video");
  options.allowLoss = arguments.has("allow-loss");
  options.startClock = clockOption(arguments, "start-time");
  check(options, {arguments.text("output")});

  const Outputs outputs = outputsFrom(arguments, source);
  job::SealingKeys keys = sealingKeysFrom(arguments);
  Coverage coverage(coverOptionsFrom(arguments, outputs), outputs.run());
  sayTotals(arguments, source, about(videoio::sourceName(source), [&] {
              return hide(source, coverage, options, keys, outputs);
            }));
  if (options.form == Form::Veiled && !arguments.has("sidecar"))
    say("sites and messengers re-encode a video, which removes its sealed part. Keep this file, or use "
        "--sidecar.");
  return Status::Done;
}

Status detectTracks(const Arguments& arguments) {
  const std::string source = sourceFrom(arguments);
  const Outputs outputs = outputsFrom(arguments, source);
  Coverage coverage(searchOptionsFrom(arguments, outputs), outputs.run());
  sayTotals(arguments, source, about(videoio::sourceName(source), [&] {
              return writeTracks(source, coverage, maxPixelsFrom(arguments), outputs);
            }));
  return Status::Done;
}

}  // namespace

Command encryptCommand() {
  return {
      "encrypt",
      "Hide faces or regions of a file, a pipe, a camera or an RTSP stream.",
      "IN -o OUT.mp4 [OPTION]...\nIN -o OUT.mkv [OPTION]...\n--source-file FILE -o OUT.mp4 [OPTION]...",
      joined({outputOptions(),
              {kSourceFileOption},
              sealingKeyOptions(),
              coverOptions(),
              {{"veil", nullptr,
                "Show a painted copy in H.264, and seal the whole source within it. This is the default for "
                ".mp4, .mov and .ts. Other outputs are lossless FFV1."}},
              veilOptions(),
              {kAllowLossOption, kSignOption, kMaxPixelsOption}}),
      "  chaoscrypt-video encrypt street.mp4 -o public.mp4 --faces --recipient archive.pub\n"
      "  chaoscrypt-video encrypt --source-file gate.url -o gate.mp4 --faces --segment 10:00 --recipient "
      "archive.pub\n",
      encrypt};
}

Command detectCommand() {
  return {"detect",
          "Find faces or other things, and write their tracks for a person to check.",
          "IN -o TRACKS.txt [OPTION]...",
          joined({outputOptions(), {kSourceFileOption}, searchOptions(), {kMaxPixelsOption}}),
          "  chaoscrypt-video detect street.mp4 -o tracks.txt\n",
          detectTracks};
}

}  // namespace chaoscrypt::apps::video
