// chaoscrypt-video: its options, which go together, and which command they reach.
#include <algorithm>
#include <array>

#include "commands.hpp"
#include "shell/command.hpp"
#include "shell/key_options.hpp"
#include "shell/paint_option.hpp"
#include "veiled/piece_output.hpp"

namespace chaoscrypt::apps::video {
namespace {

constexpr const char* kUsage = R"(Hides faces or regions of a video, and restores it exactly.

IN is a file, a pipe, -, a camera such as /dev/video0, or rtsp://. With --veil, OUT is an ordinary
MP4 that carries the whole source, sealed. Without, it is lossless (FFV1) and has no sound.
With nothing named to cover, whole frames are. With no key, it asks for a passphrase.
A detector misses faces: watch the result before you pass it on.)";

constexpr const char* kSynopsis = R"(encrypt IN -o OUT.mp4 --veil [what to cover] [key]
encrypt IN -o OUT.mkv [what to cover] [key]
decrypt IN... -o OUT [--from T] [--to T] [--salvage] [key]
verify IN... [key]
rekey IN -o OUT [--from T] [--to T] [key] [new key]
inspect IN [--json]
detect IN -o TRACKS.txt)";

constexpr const char* kExamples = R"(  chaoscrypt keygen --x25519 -o archive.key > archive.pub
  chaoscrypt-video encrypt street.mp4 -o public.mp4 --veil --faces --recipient archive.pub
  chaoscrypt-video decrypt public.mp4 -o restored.mp4 --key-file archive.key

Exit status: 0 done, 1 input or output, 2 usage, 3 wrong key, 4 damaged, 5 not encrypted.
)";

const char* optionFor(Remedy remedy) {
  return remedy == Remedy::RaisePassphraseCost ? " Raise it with --max-passphrase-cost." : "";
}

void checkOptions(const Arguments& arguments) {
  const std::vector<std::string>& words = arguments.operands();
  const auto is = [&words](std::initializer_list<const char*> commands) {
    return !words.empty() && std::count(commands.begin(), commands.end(), words.front()) > 0;
  };
  if (!is({"encrypt", "decrypt", "verify", "rekey", "inspect", "detect"}) || words.size() < 2 ||
      (words.size() > 2 && !is({"decrypt", "verify"}))) {
    throw Failure(Status::Usage,
                  "give encrypt, decrypt, verify, rekey, inspect or detect, and one video. See --help.");
  }
  const bool veil = arguments.has("veil");
  arguments.allowOnly(!is({"verify", "inspect"}), {"output", "force"}, "encrypt, decrypt, rekey or detect");
  arguments.allowOnly(is({"decrypt"}), {"salvage"}, "decrypt");
  arguments.allowOnly(is({"encrypt"}), {"region", "regions", "recipient", "veil", "cover-missed"}, "encrypt");
  arguments.allowOnly(is({"encrypt", "detect"}), {"faces"}, "encrypt or detect");
  arguments.allowOnly(is({"encrypt", "rekey"}), {"passphrase-cost"}, "encrypt or rekey");
  arguments.allowOnly(is({"decrypt", "verify", "rekey"}), {"max-passphrase-cost", "from", "to", "whole"},
                      "decrypt, verify or rekey");
  arguments.allowOnly(is({"rekey"}), {"new-key-file", "new-passphrase-file", "new-recipient"}, "rekey");
  arguments.allowOnly(is({"inspect"}), {"json"}, "inspect");
  arguments.allowOnly(!is({"inspect", "detect"}), {"key-file", "passphrase-file", "context"},
                      "a command that needs a key");
  arguments.allowOnly(veil, {"veil-style", "keep-audio", "crf", "encoder"}, "--veil");
  arguments.allowOnly(veil || is({"rekey"}), {"sidecar"}, "--veil or rekey");
  arguments.allowOnly(veil || is({"decrypt", "rekey"}), {"segment", "fragmented"}, "a veiled video");
  arguments.allowOnly(is({"rekey"}) || (!arguments.has("key-file") && !arguments.has("recipient")),
                      {"passphrase-cost"}, "a passphrase");
  arguments.allowOnly(arguments.has("faces") || is({"detect"}),
                      {"cascade", "model", "threshold", "min-face", "margin", "hold", "reach-back", "every",
                       "thorough", "cover-missed", "report", "max-gap"},
                      "--faces");
  arguments.exclude("cascade", {"model", "threshold"});
  arguments.exclude("whole", {"from", "to"});
  for (const char* option : {"key-file", "passphrase-file"}) {
    if (is({"encrypt"}) && arguments.texts(option).size() > 1)
      throw Failure(Status::Usage,
                    std::string("--") + option + ": give it only once. More people get a --recipient each.");
  }
  timeOption(arguments, "segment");
  if (timeOption(arguments, "from").value_or(0) >= timeOption(arguments, "to").value_or(INT64_MAX))
    throw Failure(Status::Usage, "--to must come after --from.");
  if (!is({"verify", "inspect"}) && !arguments.has("output"))
    throw Failure(Status::Usage, "name the result with -o, or - for a pipe.");
}

/// `keys` may be none, for a passphrase that is typed.
FileKeys fileKeys(const Arguments& arguments, std::vector<Key> keys, const std::string& prompt) {
  const int cost = passphraseCost(arguments);
  if (keys.empty()) keys.push_back(askPassphrase(true, prompt));
  return {std::move(keys), cost};
}

void readSource(const Arguments& arguments, const std::string& command, const std::string& input) {
  const bool veil = arguments.has("veil");
  if (command == "encrypt") veil ? checkVeiled(arguments) : checkLossless(arguments);
  const Outputs outputs(arguments);
  std::vector<Key> named = sealingKeysFrom(arguments);
  Coverage coverage(arguments, outputs);
  // A camera opens only after the passphrase is typed, so that its first frames are not stale.
  videoio::requireReadable(input);
  std::optional<FileKeys> keys;
  if (command == "encrypt") keys = fileKeys(arguments, std::move(named), "Passphrase");
  videoio::Demuxer source(input, wasInterrupted);
  deferInterrupts();
  const Job job{arguments, outputs, source, coverage};
  about(source.name(), [&] {
    !keys ? detectFaces(job) : veil ? encryptVeiled(job, *keys) : encryptLossless(job, *keys);
  });
}

void refuseWhatNeedsAVeil(const Arguments& arguments, const Recording& recording) {
  constexpr std::array kOptions{"from", "to", "segment", "fragmented", "sidecar"};
  if (arguments.operands().size() == 2 &&
      std::none_of(kOptions.begin(), kOptions.end(),
                   [&](const char* option) { return arguments.has(option); }))
    return;
  inspectFirstFrame(recording);
  throw Failure(Status::Usage, recording.name +
                                   ": is a lossless video. Ranges, segments and sidecars need a veiled "
                                   "one: decrypt it whole, and encrypt that with --veil.");
}

void readRecording(const Arguments& arguments, const std::string& command, const std::string& input) {
  const Outputs outputs(arguments);
  for (const std::string& path : inputsOf(arguments)) videoio::requireReadable(path);
  const int maxCost = maxPassphraseCost(arguments);
  std::vector<Key> named = openingKeysFrom(arguments);
  if (named.empty()) named.push_back(askPassphrase(false));
  const Keyring keys(named, maxCost);
  std::optional<FileKeys> newKeys;
  if (command == "rekey") newKeys = fileKeys(arguments, newKeysFrom(arguments), "New passphrase");
  Recording recording(input);
  deferInterrupts();
  switch (recording.form) {
    case Form::Veiled:
      newKeys ? rekeyVeiled(std::move(recording), arguments, outputs, keys, *newKeys)
              : decryptVeiled(std::move(recording), arguments, outputs, keys);
      break;
    case Form::Exact:
    case Form::Robust:
      refuseWhatNeedsAVeil(arguments, recording);
      newKeys ? rekeyLossless(recording, arguments, outputs, keys, *newKeys)
              : decryptLossless(recording, arguments, outputs, keys);
      break;
  }
  if (newKeys) say("copies of " + videoio::sourceName(input) + " still open with the old key.");
}

Status run(const Arguments& arguments) {
  checkOptions(arguments);
  const std::string& command = arguments.operands()[0];
  const std::string& input = arguments.operands()[1];
  if (command == "inspect") {
    inspectVideo(Recording(input), arguments);
  } else if (command == "encrypt" || command == "detect") {
    readSource(arguments, command, input);
  } else {
    readRecording(arguments, command, input);
  }
  return Status::Done;
}

Command describeCommand() {
  return {"",
          kUsage,
          kSynopsis,
          joined({{{"output", "OUT", "A file, or - for a pipe.", 'o'},
                   {"force", nullptr, "Replace OUT if it exists.", 'f'},
                   {"veil", nullptr, "Show a painted copy, and seal the source within it."},
                   kVeilStyleOption,
                   {"keep-audio", nullptr, "Let everyone hear the sound. It is sealed either way."},
                   {"sidecar", nullptr, "Put the sealed part into OUT.veil, which decrypts alone."},
                   {"crf", "N", "The quality of what shows, from 1, the best, to 51 (26)."},
                   {"encoder", "NAME", "FFmpeg's H.264 encoder (libx264, or else libopenh264)."},
                   {"segment", "T", "Start a new file at the first key frame after each T."},
                   {"fragmented", nullptr, "Write an MP4 that plays while it is written."},
                   {"region", "X,Y,W,H", "Cover this in every frame; also WxH+X+Y.", 0, true},
                   {"regions", "FILE", "Cover what its lines name: FIRST[-LAST] X,Y,W,H, or MOT's."},
                   {"faces", nullptr, "Cover the faces that a detector finds, and follow them."},
                   {"model", "FILE", "A YuNet model, in place of that of `chaoscrypt get-model`."},
                   {"cascade", "FILE", "An OpenCV cascade, in place of the model.", 0, true},
                   {"threshold", "X", "The least score of a face, from 0.05 to 1 (0.35)."},
                   {"min-face", "N", "The smallest face to look for, in pixels. Larger is faster."},
                   {"margin", "N", "Percent of a face's size to add on each side (25)."},
                   {"hold", "N", "Frames for which a lost face stays covered (half a second)."},
                   {"reach-back", "N", "Frames that are covered before a face is found (the same)."},
                   {"every", "N", "Look for faces in every Nth frame only (1)."},
                   {"thorough", nullptr, "Look for small faces each time, and not four times a second."},
                   {"cover-missed", nullptr, "Cover the whole frame where no face is found."},
                   {"report", "FILE", "Write each track's gaps as JSON."},
                   {"max-gap", "N", "Fail if a face is lost for more than N frames; 0 for any gap."},
                   {"from", "T", "Open only from this time of the recording: 90.5, or 1:30.5."},
                   {"to", "T", "And only until this time."},
                   {"whole", nullptr, "Take an excerpt for damage."},
                   {"salvage", nullptr, "Write what can be restored of a damaged video."},
                   {"json", nullptr, "Print what inspect finds as JSON."},
                   {"recipient", "KEY", "A public key, or a file of them.", 0, true}},
                  openingKeyOptions(),
                  newKeyOptions()}),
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
