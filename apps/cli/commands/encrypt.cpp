// chaoscrypt encrypt.
#include "batch/batch.hpp"
#include "batch/output_choice.hpp"
#include "batch/source_mark.hpp"
#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/packed_file.hpp"
#include "commands/commands.hpp"
#include "commands/cover.hpp"
#include "commands/exact_form.hpp"
#include "commands/keys.hpp"
#include "commands/reading.hpp"
#include "commands/robust_form.hpp"
#include "commands/veiled_form.hpp"
#include "imageio/metadata/blocks.hpp"
#include "shell/console.hpp"
#include "shell/key_options.hpp"

namespace chaoscrypt::apps::cli {
namespace {

imageio::Picture readAsFile(const InputFile& file, const std::string& name) {
  PackedFile packed =
      packFile(file.size(), name, [&](std::uint8_t* bytes) { file.read(0, bytes, file.size()); });
  imageio::Picture picture;
  picture.image = std::move(packed.image);
  picture.metadata[kFileAttachment] = std::move(packed.record);
  picture.fileBytes = file.size();
  return picture;
}

imageio::Picture readAsPicture(const InputFile& file, const imageio::ReadOptions& options) {
  try {
    return imageio::readPicture(file, options);
  } catch (const imageio::UnreadableImage& refusal) {
    throw Failure(Status::InputOutput,
                  Failure("", refusal).what() + std::string(" --as-file encrypts any file whole."));
  }
}

class Encryption {
 public:
  explicit Encryption(const Arguments& arguments)
      : asFile_(arguments.has("as-file")),
        reading_(readOptionsFrom(arguments)),
        keys_(sealingKeysFrom(arguments), passphraseCost(arguments)),
        robust_(RobustForm::from(arguments)),
        veiled_(VeiledForm::from(arguments)),
        choice_(arguments, veiled_   ? Form::Veiled
                           : robust_ ? Form::Robust
                                     : Form::Exact),
        batch_(arguments, Access::Usual),
        cover_(arguments, batch_.jobs()) {
    options_.context = arguments.text("context");
    if (arguments.text("scheme") == "chaos") {
      options_.scheme = Scheme::Chaos;
      say("warning: scheme chaos is for study and promises no secrecy. Do not use it to hide anything.");
    }
    settings_ = settingsIdentity();
  }

  Status run() {
    return batch_.run({[this](const Job& job) { return markedOutput(named(job)); },
                       [this] { keys_.encryptor(); }, [this](const Job& job) { return encrypt(job); }});
  }

 private:
  /// A packed file keeps its whole name in front of the image's extension, even if it is a PNG itself.
  Job named(Job job) const {
    if (asFile_ && job.intoFolder) job.output += choice_.usualExtension();
    return job;
  }

  /// All that decides what an output hides, and who opens it.
  SecretBytes settingsIdentity() const {
    const std::string form = veiled_ ? veiled_->identity() : robust_ ? robust_->identity() : "exact";
    return keys_.identity(std::string(asFile_ ? "file " : "picture ") + factsOf(options_.scheme).name + ' ' +
                          form + ' ' + cover_.identity() + '\0' + options_.context + '\0');
  }

  std::string markedOutput(const Job& job) const {
    const std::string mark = sourceMark(job.input, settings_);
    const std::vector<std::string> paths = choice_.possiblePaths(job);
    const auto marked = std::find_if(paths.begin(), paths.end(), [&](const std::string& path) {
      return veiled_ && veiled_->hasSidecar() ? isTaken(path) && bearsMark(path + kSidecarExtension, mark)
                                              : bearsMark(path, mark);
    });
    return marked == paths.end() ? "" : *marked;
  }

  /// For an output without the mark, as one whose input was moved since.
  bool decryptsTo(const InputFile& existing, const InputFile& input, const imageio::Picture& source,
                  const Region& region) try {
    const Decryptor decryptor = keys_.decryptor();
    const DecryptOptions options{options_.context, true, Recovery::Refuse, {}};
    const auto hasSettings = [&](const Inspection& found, Form form) {
      return found.form == form && found.scheme == options_.scheme && found.region == region &&
             found.slots.size() == keys_.slots();
    };
    if (veiled_) {
      const Bytes bytes = existing.contents();
      return hasSettings(inspectVeiled(bytes), Form::Veiled) &&
             input.equals(unveil(decryptor, bytes, options).original);
    }
    const Image cipher = imageio::readPicture(existing, {reading_.maxPixels, false}).image;
    if (robust_ || !hasSettings(inspect(cipher.view()), Form::Exact)) return false;
    const Image restored = decryptor.decrypt(cipher.view(), options).image;
    const ImageInfo& info = source.image.info();
    return restored.info() == info &&
           std::memcmp(restored.view().data, source.image.view().data, info.rowBytes() * info.height) == 0;
  } catch (const Error&) {
    return false;
  }

  Status encrypt(const Job& listed) {
    const Job job = named(listed);
    choice_.checkName(
        job, " For a JPEG, add --veil to publish or mail it, or --robust to survive a site's compression.");
    // Taken first, so that a change while the input is read cannot pass for done.
    const std::string mark = job.intoFolder || batch_.skipsExisting() ? sourceMark(job.input, settings_) : "";
    const InputFile input(job.input);
    const std::string path = job.input == "-" ? "" : job.input;
    imageio::Picture source = asFile_ ? readAsFile(input, path) : readAsPicture(input, reading_);
    const Region region = cover_.regionFor(job.input, source);
    // A veiled picture with nothing painted still hides its metadata.
    if (region.empty() && !veiled_) return passThrough(listed, input);
    const Output output = choice_.choose(job, source.image.info().format, source.type);
    const Batch::Existing existing{
        [&](const InputFile& file) {
          return bearsMark(file.name(), mark) || decryptsTo(file, input, source, region);
        },
        [&](const InputFile& file) { return isCipherFile(file, reading_) ? "" : "is not a cipher image"; }};

    const std::string warning = region.isWhole() || region.empty() ? "" : cover_.warningFor(source);
    EncryptOptions options = options_;
    options.region = region;
    options.cpu.threads = batch_.threadsFor(source.image.info());
    if (veiled_) {
      writeVeiled(
          batch_, listed, output.path,
          veiled_->make(keys_.encryptor(), input, std::move(source), output, {options, path, false, mark}),
          existing);
      batch_.sayOnce("veil", veiled_->advice(output.path == "-" ? "standard output" : output.path));
    } else {
      encryptPixels(batch_.create(listed, output.path, existing), output.format, input.name(), source,
                    options, mark);
    }
    if (!warning.empty()) say(input.name() + ": " + warning);
    return Status::Done;
  }

  Status passThrough(const Job& job, const InputFile& input) {
    const Bytes bytes = input.contents();
    const auto isCopy = [&](const InputFile& file) { return file.equals(bytes); };
    OutputFile file = batch_.create(job, job.output, {isCopy, [&](const InputFile& existing) {
                                                        return isCopy(existing) ? "" : "is another file";
                                                      }});
    file.writeVerified(bytes);
    file.commit();
    return Status::Done;
  }

  /// The exact and robust forms, which keep of a file only its pixels and their metadata.
  void encryptPixels(OutputFile file, imageio::OutputFormat format, const std::string& name,
                     imageio::Picture& source, EncryptOptions options, const std::string& mark) {
    const bool previews = !options.region->isWhole() && imageio::removePreviews(source.metadata);
    options.attachments = std::move(source.metadata);
    const std::string loss =
        robust_ ? robust_->encrypt(keys_.encryptor(), std::move(source.image), options, file, format, mark)
                : encryptExactly(std::move(source.image), options, file, format, mark);
    file.commit();

    if (!loss.empty()) say(file.name() + ": " + loss);
    if (previews) source.leftOut.emplace_back("a thumbnail that shows what is covered");
    if (!source.leftOut.empty()) {
      say(name + ": also holds " + listText(source.leftOut) +
          (source.leftOut.size() > 1 ? ", which are" : ", which is") +
          " not kept. --veil or --as-file keeps the whole file.");
    }
    if (!robust_) noteGrowth(source, file);
  }

  /// Nothing is lost, so there is nothing to tell.
  std::string encryptExactly(Image source, const EncryptOptions& options, DraftFile& file,
                             imageio::OutputFormat format, const std::string& mark) {
    const Image cipher = keys_.encryptor().encrypt(source.view(), options);
    source = Image();
    writeExact(file, format, cipher.view(), *options.region, options.cpu.threads, mark);
    return "";
  }

  void noteGrowth(const imageio::Picture& source, const OutputFile& file) {
    if (file.size() > 4 * source.fileBytes && file.size() > 1000000) {
      batch_.sayOnce("growth", file.name() + ": is " + sizeText(file.size()) + ", from " +
                                   sizeText(source.fileBytes) +
                                   ", since every pixel is stored exactly. --veil makes a picture to publish "
                                   "or mail, and --as-file hides the whole file at its own size.");
    }
  }

  bool asFile_;
  imageio::ReadOptions reading_;
  SealingKeys keys_;
  std::optional<RobustForm> robust_;
  std::optional<VeiledForm> veiled_;
  OutputChoice choice_;
  Batch batch_;
  Cover cover_;
  EncryptOptions options_;
  SecretBytes settings_;
};

Status encrypt(const Arguments& arguments) {
  for (const Option& option : Cover::options()) arguments.exclude("as-file", {option.name});
  arguments.exclude("as-file", {"robust", "veil"});
  arguments.exclude("veil", {"robust"});
  arguments.exclude("passphrase-cost", {"key-file", "recipient"});
  return Encryption(arguments).run();
}

}  // namespace

Command encryptCommand() {
  return {"encrypt",
          "Encrypt images, or regions of them, into images.",
          "INPUT... -o OUTPUT [OPTION]...",
          joined({Batch::options(),
                  keyOptions(),
                  {{"recipient", "KEY",
                    "Encrypt for this line from `keygen --x25519`, or a file of such lines.", 0, true},
                   {"passphrase-cost", "N", "Derive the key with 2^N KiB of memory. The default is 18."}},
                  Cover::options(),
                  VeiledForm::options(),
                  RobustForm::options(),
                  {{"as-file", nullptr,
                    "Encrypt the bytes of any file into an image of about its size. Decrypting returns the "
                    "identical "
                    "file."},
                   {"format", "png|tiff|jpeg",
                    "For a folder or a pipe. The default is PNG, TIFF for TIFF, CMYK and float, and JPEG "
                    "with --robust. With --veil it is JPEG, or PNG for PNG, GIF and alpha."},
                   {"scheme", "sealed|chaos",
                    "The default is sealed. chaos is for study, and promises no secrecy."},
                   kMaxPixelsOption}}),
          "  chaoscrypt encrypt photo.jpg -o hidden.png\n"
          "  chaoscrypt encrypt photo.jpg -o public.jpg --veil -r 160,50,130,140 -k my.key\n"
          "  chaoscrypt encrypt id.heic -o id.png -r 120,80,300,400 -r 600x90+500+710 -k my.key\n"
          "  chaoscrypt encrypt scans -o outbox --recipient ana.recipient --skip-existing\n"
          "  chaoscrypt encrypt --robust photo.jpg -o post.jpg -r 160,50,130,140 --max-side 1600\n"
          "  chaoscrypt encrypt --as-file pages.tif -o pages.png --passphrase-file words.txt\n",
          encrypt};
}

}  // namespace chaoscrypt::apps::cli
