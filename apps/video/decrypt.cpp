// chaoscrypt-video decrypt and rekey.
#include "commands.hpp"
#include "reading.hpp"
#include "report.hpp"
#include "shell/console.hpp"
#include "shell/key_options.hpp"

namespace chaoscrypt::apps::video {
namespace {

using namespace job::video;

/// Checks all that it can before a passphrase is typed, and prints the verdict.
template <class Work>
void writing(const Arguments& arguments, Work work) {
  const OpenOptions options = openOptionsFrom(arguments);
  const Footage footage = footageFrom(arguments, options);
  const Outputs outputs = outputsFor(arguments, footage);
  OpeningKeys keys(arguments);
  const Keyring& keyring = keys.keyring();
  const Verdict verdict = about(footage.name, [&] {
    return work(takesToJoin(footage, keyring, options, outputs.run()), keyring, options, outputs);
  });
  Report(arguments, footage.name).line(arguments.text("output") + ": " + verdictText(verdict));
  about(footage.name, [&] { requireNoneMissing(footage); });  // What was salvaged is not all.
}

Status decrypt(const Arguments& arguments) {
  requireOutput(arguments);
  writing(arguments, job::video::open);
  return Status::Done;
}

Status rekeyVideo(const Arguments& arguments) {
  requireOutput(arguments);
  job::SealingKeys fresh = newKeysFrom(arguments);
  writing(arguments, [&](const std::vector<Take>& takes, const Keyring& old, const OpenOptions& options,
                         const Outputs& outputs) { return rekey(takes, old, options, fresh, outputs); });
  say("copies of " + videoio::sourceName(arguments.operands().front()) + " still open with the old key.");
  return Status::Done;
}

}  // namespace

Command decryptCommand() {
  return {
      "decrypt",
      "Restore a video, or a range of it, from one file, from its segments or from a folder.",
      "IN... -o OUT [OPTION]...",
      joined({outputOptions(),
              readingOptions(),
              streamingOptions(),
              {{"salvage", nullptr, "Write what can be restored of a damaged video, and exit with 4."},
               {"allow-loss", nullptr, "Write a container that has no place for a part of the source."}}}),
      "  chaoscrypt-video decrypt public.mp4 -o restored.mp4 --key-file archive.key\n"
      "  chaoscrypt-video decrypt public.mp4 -o part.mp4 --from 1:30 --to 1:45 --key-file archive.key\n"
      "  chaoscrypt-video decrypt archive/gate -o clip.mp4 --from 2026-12-31T06:46:50Z --to +10 -k "
      "archive.key\n",
      decrypt};
}

Command rekeyCommand() {
  return {"rekey",
          "Seal a video, or a range of it, afresh under new keys.",
          "IN... -o OUT [OPTION]...",
          joined({outputOptions(),
                  readingOptions(),
                  newKeyOptions(),
                  streamingOptions(),
                  {kSidecarOption, kWholeGopsOption, kSignOption}}),
          "  chaoscrypt-video rekey public.mp4 -o case.mp4 --from 1:30 --to 1:45 -k archive.key "
          "--new-recipient police.pub\n",
          rekeyVideo};
}

}  // namespace chaoscrypt::apps::video
