// The job's options for the keywords of encrypt_file.
#include "detect/sought.hpp"
#include "files.hpp"
#include "job/picture/mask.hpp"

namespace chaoscrypt::python {
namespace {

detect::Sought soughtFrom(const nb::dict& options) {
  detect::Sought sought;
  sought.faces = options.contains("faces");
  sought.plates = options.contains("plates");
  sought.people = options.contains("people");
  sought.anyText = options.contains("any_text");
  sought.patterns = texts(options, "text");
  sought.textKinds = texts(options, "text_kind");
  sought.language = text(options, "language");
  sought.detector = text(options, "detector");
  sought.classes = texts(options, "classes");
  sought.faceModel = text(options, "model");
  return sought;
}

/// Its errors name Python's ways out, and not the command line's.
std::vector<std::unique_ptr<detect::Finder>> findersFor(const detect::Sought& sought) try {
  return detect::openFinders(sought);
} catch (const detect::MissingRuntime&) {
  throw Error(ErrorCode::System, "ONNX Runtime cannot be loaded. `pip install onnxruntime` gets it.");
} catch (const detect::MissingModel&) {
  for (const detect::Model* model : detect::modelsFor(sought)) {
    try {
      detect::findModel(*model);
    } catch (const detect::MissingModel&) {
      const std::string name = model->name;
      throw FileError(detect::modelPath(*model),
                      "the " + name + " model is missing or damaged. chaoscrypt.get_model(" +
                          (model == &detect::kFaceModel ? "" : "name='" + name + "'") + ") downloads it.");
    }
  }
  throw;
}

}  // namespace

imageio::ReadOptions readOptionsFrom(const nb::dict& options) {
  imageio::ReadOptions reading;
  read(options, "max_pixels", reading.maxPixels);
  reading.salvage = options.contains("salvage");
  return reading;
}

std::optional<imageio::OutputFormat> formatFrom(const nb::dict& options) {
  return imageio::formatOfName("name." + text(options, "format"));
}

job::HideOptions hideOptionsFrom(const nb::dict& options) {
  job::HideOptions hide;
  hide.form = options.contains("robust") ? Form::Robust
              : options.contains("veil") ? Form::Veiled
                                         : Form::Exact;
  hide.asFile = options.contains("as_file");
  hide.pixelsOnly = options.contains("pixels_only");
  hide.sidecar = options.contains("sidecar");
  hide.context = text(options, "context");
  if (text(options, "scheme") == "chaos") hide.scheme = Scheme::Chaos;
  hide.paint = paintStyleNamed(text(options, "veil_style")).value_or(hide.paint);
  read(options, "veil_quality", hide.quality);
  read(options, "robust_quality", hide.robust.quality);
  read(options, "max_side", hide.maxSide);
  for (const std::string& name : texts(options, "keep_public"))
    hide.publicFields.merge(credits::publicFieldsNamed(name));
  job::formatNamed("", formatFrom(options), hide.form);
  return hide;
}

job::Search searchFrom(const nb::dict& options, std::vector<std::string> pictures) {
  job::Search search;
  if (options.contains("threshold")) search.settings.threshold = nb::cast<double>(options["threshold"]);
  read(options, "min_face", search.settings.minSide);
  if (options.contains("margin")) search.settings.margin = nb::cast<double>(options["margin"]) / 100;
  // Unasked, no call starts CUDA, which the process's forked children could then not use.
  if (text(options, "device") == "auto") search.settings.device = detect::Device::Auto;
  if (text(options, "device") == "cuda") search.settings.device = detect::Device::Cuda;
  search.settings.gpuFailed = [](const Error& error) {
    const nb::gil_scoped_acquire gil;
    nb::module_::import_("warnings")
        .attr("warn")(std::string("the work goes on with the CPU: ") + error.what());
  };
  search.finders = findersFor(soughtFrom(options));
  if (options.contains("regions"))
    search.labels.emplace(text(options, "regions"), texts(options, "classes"), std::move(pictures));
  return search;
}

job::Cover coverFrom(const nb::dict& options, const job::Search& search) {
  job::Cover cover;
  for (const auto& [x, y, width, height] : nb::cast<std::vector<Box>>(options.get("region", nb::list())))
    cover.rects.push_back({x, y, width, height});
  for (const auto& [x, y, width, height] : nb::cast<std::vector<Box>>(options.get("keep", nb::list())))
    cover.keep.push_back({x, y, width, height});
  cover.exactRects = options.contains("exact_regions");
  cover.exactMask = cover.exactRects || options.contains("exact_mask");
  if (text(options, "if_none") == "pass") cover.ifNone = job::IfNone::Pass;
  if (text(options, "if_none") == "whole") cover.ifNone = job::IfNone::Whole;
  cover.searchIdentity = text(options, "search_identity");
  search.addTo(cover);
  if (!options.contains("mask")) return cover;

  const InputFile file(text(options, "mask"));
  const std::string hides = text(options, "mask_hides");
  cover.mask = about(file.name(), [&] {
    return job::regionOfMask(imageio::readPicture(file, readOptionsFrom(options)).image.view(),
                             hides.empty()     ? job::MaskHides::Unsaid
                             : hides == "dark" ? job::MaskHides::Dark
                                               : job::MaskHides::Light);
  });
  return cover;
}

}  // namespace chaoscrypt::python
