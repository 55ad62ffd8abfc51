#include "opencv2/chaoscrypt/packed_file.hpp"

#include "arrays.hpp"
#include "chaoscrypt/packed_file.hpp"

namespace cv::chaoscrypt {

void packFile(const std::vector<uchar>& contents, const String& name, OutputArray image,
              EncryptParams& params) {
  guard("packFile", [&] {
    const engine::PackedFile packed = engine::packFile(contents, name);
    Target target(image, false);
    engine::copyImage(packed.image.view(), target.allocate(packed.image.info()));
    target.commit();
    params.attach(engine::kFileAttachment, packed.record);
  });
}

bool isPackedFile(const Report& report) {
  return report.attachments.count(engine::kFileAttachment) > 0;
}

String unpackFile(InputArray image, const Report& report, std::vector<uchar>& contents) {
  return guard("unpackFile", [&] {
    if (!isPackedFile(report)) refuseArgument("the image holds a picture, not a packed file.");
    const engine::Image continuous = engine::Image::copyOf(Source(image, false).onHost());
    const engine::UnpackedFile file =
        engine::unpackFile(continuous.view(), report.attachment(engine::kFileAttachment));
    contents.assign(file.contents.begin(), file.contents.end());
    return file.name;
  });
}

}  // namespace cv::chaoscrypt
