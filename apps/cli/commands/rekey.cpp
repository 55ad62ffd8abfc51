// chaoscrypt rekey.
#include "chaoscrypt/rekey.hpp"

#include "batch/source_mark.hpp"
#include "chaoscrypt/forms/robust.hpp"
#include "chaoscrypt/inspect.hpp"
#include "commands/commands.hpp"
#include "commands/exact_form.hpp"
#include "commands/keys.hpp"
#include "commands/reading.hpp"
#include "commands/veiled_form.hpp"
#include "files/path_text.hpp"
#include "shell/console.hpp"
#include "shell/key_options.hpp"

namespace chaoscrypt::apps::cli {
namespace {

class Rekeying {
 public:
  explicit Rekeying(const Arguments& arguments)
      : arguments_(arguments),
        reading_(readOptionsFrom(arguments)),
        options_{arguments.text("context"), arguments.has("allow-chaos"), Recovery::Refuse, {}},
        old_(arguments),
        new_(newKeysFrom(arguments), passphraseCost(arguments), "New passphrase"),
        batch_(arguments, Access::Usual),
        settings_(new_.identity("rekey " + options_.context + '\0')) {}

  Status run() {
    return batch_.run({[this](const Job& job) {
                         return bearsMark(job.output, sourceMark(job.input, settings_)) ? job.output : "";
                       },
                       [this] {
                         old_.keyring();
                         new_.encryptor();
                       },
                       [this](const Job& job) { return rekeyFile(job); }});
  }

 private:
  Status rekeyFile(const Job& job) {
    const std::string mark = job.intoFolder || batch_.skipsExisting() ? sourceMark(job.input, settings_) : "";
    const CipherFile input(job.input, reading_);
    if (input.isSidecar && batch_.reads(input.companion) &&
        CipherFile(input.companion, reading_).companion == job.input)
      Batch::skip();
    if (old_.willAsk()) requirePassphraseSlot(input.inspection());
    const Keyring& old = old_.keyring();
    const Batch::Existing existing{
        [&](const InputFile& file) { return bearsMark(file.name(), mark); },
        [&](const InputFile& file) { return isCipherFile(file, reading_) ? "" : "is not a cipher image"; }};
    if (input.isVeiled()) {
      rekeyFileBytes(job, input, old, existing, mark);
    } else {
      rekeyPixels(job, input, old, existing, mark);
    }
    batch_.sayOnce(
        "old",
        input.file.name() +
            ": still opens with the old key, as does every other old copy. Delete those that you can.");
    return Status::Done;
  }

  void rekeyFileBytes(const Job& job, const CipherFile& input, const Keyring& old,
                      const Batch::Existing& existing, const std::string& mark) {
    const auto kindOf = [](const std::string& path) {
      return std::pair(imageio::formatOfName(path), extensionOf(path) == kSidecarExtension);
    };
    if (!extensionOf(job.input).empty() && !extensionOf(job.output).empty() &&
        kindOf(job.input) != kindOf(job.output))
      throw Failure(Status::Usage, job.output + ": a veiled file keeps its format. End its name with " +
                                       extensionOf(job.input) + ".");
    DecryptOptions options = options_;
    options.cpu.threads = batch_.threadsFor(input.veiled.size());
    const Encryptor sealer = new_.encryptor();
    VeiledFiles files;
    const bool isPair = !input.isSidecar && !input.companion.empty();
    if (isPair) files.picture = input.picture;
    (isPair ? files.sidecar : files.picture) = old.tryEach(
        [&](const Decryptor& key) { return rekeyVeiled(key, sealer, input.veiled, options, mark); });
    writeVeiled(batch_, job, job.output, files, existing);
  }

  void rekeyPixels(const Job& job, const CipherFile& input, const Keyring& old,
                   const Batch::Existing& existing, const std::string& mark) {
    const imageio::Picture& cipher = input.pixels;
    const Form form = formOf(cipher.image.view());
    const OutputChoice choice(arguments_, form);
    // A robust image stays lossless if it was stored so, and keeps its name.
    Job named = job;
    named.intoFolder = job.intoFolder && (form == Form::Exact || !imageio::formatOfName(job.output));
    const Output output = choice.choose(named, cipher.image.info().format, cipher.type);
    OutputFile file = batch_.create(job, output.path, existing);
    DecryptOptions options = options_;
    const int threads = options.cpu.threads = batch_.threadsFor(cipher.image.info());
    const Rekeyed result = rekey(old, new_.encryptor(), cipher.image.view(), options);
    const ConstImageView image = result.image.view();
    const Inspection found = inspect(image);
    if (form == Form::Exact) {
      writeExact(file, output.format, image, found.region, threads, mark);
    } else if (output.format != imageio::OutputFormat::Jpeg) {
      imageio::writeImage(file, output.format, image, {}, {INT_MAX, threads, false, mark});
    } else {
      writeRobustJpeg(file, image, input, found, mark);
    }
    file.commit();
    if (result.layersKept > 0) {
      say(file.name() + ": " + std::to_string(result.layersKept) +
          (result.layersKept == 1 ? " inner layer keeps its" : " inner layers keep their") +
          " old key. To change that too, also give the key that opens the next layer.");
    }
  }

  static void writeRobustJpeg(DraftFile& file, ConstImageView image, const CipherFile& input,
                              const Inspection& found, const std::string& mark) {
    ConstImageView shown = input.pixels.image.view();
    shown.info.width = std::min(shown.info.width, found.image.width);
    shown.info.height = std::min(shown.info.height, found.image.height);
    if (input.pixels.type == imageio::FileType::Jpeg) {
      imageio::writeJpegOver(file, image, kRobustJpegQuality, mark, input.file, shown);
    } else {
      imageio::writeJpeg(file, image, kRobustJpegQuality, mark);
    }
    if (!(inspect(imageio::readPicture(file.readBack()).image.view()).region == found.region))
      file.refuseReadBack();
  }

  const Arguments& arguments_;
  imageio::ReadOptions reading_;
  DecryptOptions options_;
  OpeningKeys old_;
  SealingKeys new_;
  Batch batch_;
  SecretBytes settings_;
};

}  // namespace

Command rekeyCommand() {
  return {"rekey",
          "Encrypt afresh under new keys, as after a leak, or to add or remove a recipient.",
          "INPUT... -o OUTPUT [OPTION]...",
          joined({Batch::options(),
                  openingKeyOptions(),
                  newKeyOptions(),
                  {{"allow-chaos", nullptr, "Take an image of scheme chaos, which it keeps."},
                   kMaxPixelsOption}}),
          "  chaoscrypt rekey archive -o archive-new -k old.key --new-key-file new.key\n"
          "  chaoscrypt rekey public.jpg -o shared.jpg -k me.key --new-key-file me.key --new-recipient "
          "team.txt\n",
          [](const Arguments& arguments) { return Rekeying(arguments).run(); }};
}

}  // namespace chaoscrypt::apps::cli
