#include "commands/veiled_form.hpp"

#include "files/path_text.hpp"
#include "imageio/metadata/blocks.hpp"
#include "shell/paint_option.hpp"

namespace chaoscrypt::apps::cli {
namespace {

credits::PublicFields publicFieldsFrom(const Arguments& arguments) {
  credits::PublicFields fields;
  for (const std::string& list : arguments.texts("keep-public")) {
    for (std::string_view rest = list; !rest.empty();) {
      const std::string name(imageio::takeUntil(rest, ','));
      if (name != "credit" && name != "caption" && name != "resolution")
        throw Failure(Status::Usage, "--keep-public " + name +
                                         ": takes credit, caption and resolution, with commas between them.");
      (name == "credit" ? fields.credit : name == "caption" ? fields.caption : fields.resolution) = true;
    }
  }
  return fields;
}

}  // namespace

Options VeiledForm::options() {
  return {
      {"veil", nullptr,
       "Make an ordinary JPEG or PNG to publish or mail: it shows the regions painted over, and carries the "
       "sealed original. Decrypting returns the identical file."},
      kVeilStyleOption,
      {"veil-quality", "N", "The JPEG quality of what shows, from 1 to 100. The default is 80."},
      {"sidecar", nullptr,
       "With --veil, write the sealed original to OUTPUT.veil, so that the picture can go through any site."},
      {"keep-public", "LIST", "With --veil, let this metadata show: any of credit,caption,resolution.", 0,
       true}};
}

std::optional<VeiledForm> VeiledForm::from(const Arguments& arguments) {
  for (const char* option : {"veil-style", "veil-quality", "sidecar", "keep-public"})
    arguments.depend(option, "veil");
  if (!arguments.has("veil")) return std::nullopt;
  VeiledForm form;
  form.shown_.style = veilStyleFrom(arguments);
  arguments.read("veil-quality", form.shown_.quality, 1, 100);
  arguments.read("max-side", form.shown_.maxSide, 1, limits::kSide);
  form.public_ = publicFieldsFrom(arguments);
  form.sidecar_ = arguments.has("sidecar");
  return form;
}

VeiledFiles VeiledForm::make(const Sealer& sealer, const InputFile& source, imageio::Picture picture,
                             const Output& output, VeilOptions options) const {
  imageio::ShownOptions shown = shown_;
  shown.format = output.format;
  shown.metadata = credits::publicPart(picture.metadata, public_);
  shown.threads = options.cipher.cpu.threads;
  options.sidecar = sidecar_;
  const Bytes copy = encodeShownCopy(std::move(picture), options.cipher.region.value(), shown, output.path);
  return veil(sealer, copy, source.contents(), options);
}

std::string VeiledForm::advice(const std::string& name) const {
  if (sidecar_)
    return name + ": can go through any site. Its original is in " + name + kSidecarExtension +
           " alone; keep that.";
  return name +
         ": carries its sealed original, which is removed by saving it in an editor, by stripping its "
         "metadata, and by most sites and messengers. Send it as a file, or use --sidecar.";
}

std::string VeiledForm::identity() const {
  std::string text = "veiled";
  for (const int setting :
       {static_cast<int>(shown_.style), shown_.quality, shown_.maxSide, int{public_.credit},
        int{public_.caption}, int{public_.resolution}, int{sidecar_}})
    text += ' ' + std::to_string(setting);
  return text;
}

void writeVeiled(Batch& batch, const Job& job, const std::string& path, const VeiledFiles& files,
                 const Batch::Existing& sealed) {
  const bool apart = !files.sidecar.empty();
  if (apart && (path == "-" || path.rfind("/dev/", 0) == 0) && extensionOf(path).empty())
    throw Failure(Status::Usage, "a sidecar lies beside its picture, so give -o a file or a folder.");
  std::vector<OutputFile> drafts;
  // Without its sealed part a picture is the same every time, and an earlier run can have ended after it.
  if (!apart || !batch.skipsExisting() || !isTaken(path) || !InputFile(path).equals(files.picture)) {
    drafts.push_back(batch.create(
        job, path,
        {[&](const InputFile& existing) { return !apart && sealed.isResult(existing); }, sealed.objection}));
    drafts.back().writeVerified(files.picture);
  }
  // A picture that was deleted is written again for the sidecar that it had.
  const std::string sidecar = path + kSidecarExtension;
  if (apart && (drafts.empty() || !batch.skipsExisting() || !isTaken(sidecar) ||
                !sealed.isResult(InputFile(sidecar)))) {
    drafts.push_back(batch.create(job, sidecar, sealed));
    drafts.back().writeVerified(files.sidecar);
  }
  for (OutputFile& draft : drafts) draft.commit();
}

}  // namespace chaoscrypt::apps::cli
