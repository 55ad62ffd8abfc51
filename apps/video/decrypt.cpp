// chaoscrypt-video decrypt, verify and rekey.
#include "commands.hpp"
#include "report.hpp"
#include "shell/console.hpp"
#include "shell/key_options.hpp"

namespace chaoscrypt::apps::video {
namespace {

using namespace job::video;

Options readingOptions() {
  return joined(
      {openingKeyOptions(),
       {{"from", "T", "Open only from this time of the recording: 90.5, or 1:30.5."},
        {"to", "T", "Open only until this time."},
        {"excerpt", nullptr, "Accept a veiled video that lacks its start or its end, as after a cut."},
        {"whole", nullptr, "Require the whole recording: a segment alone, or a rekeyed range, fails."},
        kMaxPixelsOption}});
}

OpenOptions openOptionsFrom(const Arguments& arguments) {
  arguments.exclude("whole", {"from", "to", "excerpt"});
  OpenOptions options;
  options.context = arguments.text("context");
  options.from = timeOption(arguments, "from");
  options.to = timeOption(arguments, "to");
  if (options.from.value_or(0) >= options.to.value_or(INT64_MAX))
    throw Failure(Status::Usage, "--to must come after --from.");
  options.extent = arguments.has("whole")     ? Extent::Whole
                   : arguments.has("excerpt") ? Extent::Excerpt
                                              : Extent::AsSealed;
  options.salvage = arguments.has("salvage");
  options.allowLoss = arguments.has("allow-loss");
  options.wholeGops = arguments.has("whole-gops");
  options.maxPixels = maxPixelsFrom(arguments);
  return options;
}

/// Checks all that it can before a passphrase is typed, and prints the verdict.
template <class Work>
Status reading(const Arguments& arguments, Work work) {
  if (arguments.operands().empty()) throw Failure(Status::Usage, "name a video, or - for a pipe.");
  const std::string& first = arguments.operands().front();
  const OpenOptions options = openOptionsFrom(arguments);
  const Outputs outputs = outputsFrom(arguments, first);
  for (const std::string& path : arguments.operands()) videoio::requireReadable(path);
  OpeningKeys keys(arguments);
  const Keyring& keyring = keys.keyring();
  const std::string name = videoio::sourceName(first);
  const Verdict verdict = about(name, [&] { return work(keyring, options, outputs); });
  Report(arguments, first)
      .line((arguments.has("output") ? arguments.text("output") : name) + ": " + verdictText(verdict));
  return Status::Done;
}

void requireOutput(const Arguments& arguments) {
  if (!arguments.has("output")) throw Failure(Status::Usage, "name the result with -o, or - for a pipe.");
}

Status verify(const Arguments& arguments) {
  return reading(arguments, [&](const Keyring& keys, const OpenOptions& options, const Outputs& outputs) {
    return job::video::open(arguments.operands(), keys, options, outputs);
  });
}

Status decrypt(const Arguments& arguments) {
  requireOutput(arguments);
  return verify(arguments);
}

Status rekeyVideo(const Arguments& arguments) {
  requireOutput(arguments);
  const std::string input = oneVideo(arguments);
  job::SealingKeys fresh = newKeysFrom(arguments);
  reading(arguments, [&](const Keyring& old, const OpenOptions& options, const Outputs& outputs) {
    return rekey(input, old, options, fresh, outputs);
  });
  say("copies of " + videoio::sourceName(input) + " still open with the old key.");
  return Status::Done;
}

}  // namespace

Command decryptCommand() {
  return {
      "decrypt",
      "Restore a video, or a range of it, from one file or from its segments.",
      "IN... -o OUT [OPTION]...",
      joined({outputOptions(),
              readingOptions(),
              streamingOptions(),
              {{"salvage", nullptr, "Write what can be restored of a damaged video, and exit with 4."},
               {"allow-loss", nullptr, "Write a container that has no place for a part of the source."}}}),
      "  chaoscrypt-video decrypt public.mp4 -o restored.mp4 --key-file archive.key\n"
      "  chaoscrypt-video decrypt public.mp4 -o part.mp4 --from 1:30 --to 1:45 --key-file archive.key\n",
      decrypt};
}

Command verifyCommand() {
  return {
      "verify",         "Check that a video is whole and unchanged. It writes nothing.", "IN... [OPTION]...",
      readingOptions(), "  chaoscrypt-video verify public.mp4 --key-file archive.key\n", verify};
}

Command rekeyCommand() {
  return {"rekey",
          "Seal a video, or a range of it, afresh under new keys.",
          "IN -o OUT [OPTION]...",
          joined({outputOptions(),
                  readingOptions(),
                  newKeyOptions(),
                  streamingOptions(),
                  {kSidecarOption,
                   {"whole-gops", nullptr,
                    "Hand over more than a second beyond --from or --to, where key frames lie far apart."}}}),
          "  chaoscrypt-video rekey public.mp4 -o case.mp4 --from 1:30 --to 1:45 -k archive.key "
          "--new-recipient police.pub\n",
          rekeyVideo};
}

}  // namespace chaoscrypt::apps::video
