// Prints the robust form's tables in docs/performance.md for the PNG photographs that it is given.

#include <cstdio>
#include <exception>
#include <filesystem>
#include <string>
#include <vector>

#include "channels.hpp"
#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/robust.hpp"

namespace chaoscrypt::test {
namespace {

constexpr int kRegionSide = 96;

class Survey {
 public:
  explicit Survey(const std::vector<std::string>& paths) {
    std::printf("| Photograph | Quality | Whole: dB | Rows added | %dx%d: dB | Rows added |\n", kRegionSide,
                kRegionSide);
    std::puts("|---|---|---|---|---|---|");
    for (const int quality : {RobustOptions::kDefaultQuality, 0, 75, 100}) {
      const bool isDefault = quality == RobustOptions::kDefaultQuality;
      Figures sum;
      for (const std::string& path : paths) {
        const Figures figures = encryptBoth(readPng(path), quality, isDefault);
        if (isDefault) figures.print(std::filesystem::path(path).stem(), quality, 1);
        for (std::size_t i = 0; i < sum.values.size(); ++i) sum.values.at(i) += figures.values.at(i);
      }
      sum.print("mean", quality, static_cast<double>(paths.size()));
    }
  }

  void printSingleSaves() const {
    std::printf("\nOf %zu cipher images, those that open after one save:\n\n", ciphers_.size());
    std::puts("| JPEG quality | 4:2:0 | 4:4:4 | Progressive | stb's encoder |\n|---|---|---|---|---|");
    for (const int quality : {100, 95, 90, 85, 80, 75, 70, 65, 60, 50, 45, 40, 35, 30}) {
      std::printf("| %d |", quality);
      for (const Jpeg kind : {Jpeg::Baseline420, Jpeg::Baseline444, Jpeg::Progressive420, Jpeg::Stb})
        std::printf(" %d |", opened({{quality, kind}}));
      std::puts("");
    }
  }

  void printDoubleSaves() const {
    const std::vector<int> qualities{90, 80, 75, 70, 60, 50, 40};
    std::puts("\nAfter a save by libjpeg (down) and then one by stb (across):\n");
    std::string rule = "|---|";
    std::printf("| |");
    for (const int second : qualities) {
      std::printf(" %d |", second);
      rule += "---|";
    }
    std::printf("\n%s\n", rule.c_str());
    for (const int first : qualities) {
      std::printf("| **%d** |", first);
      for (const int second : qualities) std::printf(" %d |", opened({{first}, {second, Jpeg::Stb}}));
      std::puts("");
    }
  }

 private:
  struct Figures {
    std::array<double, 4> values{};

    void print(const std::string& name, int quality, double count) const {
      std::printf("| %s | %d | %.1f | %.0f | %.1f | %.0f |\n", name.c_str(), quality, values[0] / count,
                  values[1] / count, values[2] / count, values[3] / count);
    }
  };

  Figures encryptBoth(const Image& photo, int quality, bool keep) {
    const ImageInfo& info = photo.info();
    const auto middle = [](int side) {
      return (side - kRegionSide) / 2 / Region::kSnapGrid * Region::kSnapGrid;
    };
    EncryptOptions part;
    part.region = Region::fromRects({{middle(info.width), middle(info.height), kRegionSide, kRegionSide}},
                                    info.width, info.height);
    Figures figures;
    std::size_t next = 0;
    for (const EncryptOptions& options : {EncryptOptions{}, part}) {
      RobustResult result = encryptRobust(encryptor_, photo.view(), options, {quality});
      figures.values.at(next++) = result.psnr;
      figures.values.at(next++) = result.image.info().height - info.height;
      if (keep) ciphers_.push_back(std::move(result.image));
    }
    return figures;
  }

  int opened(const std::vector<Save>& saves) const {
    int count = 0;
    for (const Image& cipher : ciphers_) {
      try {
        decryptor_.decrypt(resaved(cipher.view(), saves).view());
        ++count;
      } catch (const Error& error) {
        if (error.code() != ErrorCode::Damaged) throw;
      }
    }
    return count;
  }

  Key key_ = Key::generateRaw();
  Encryptor encryptor_{key_};
  Decryptor decryptor_{key_};
  std::vector<Image> ciphers_;
};

}  // namespace
}  // namespace chaoscrypt::test

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw std::invalid_argument("give it the photographs: robust-survival PHOTO.png...");
    const chaoscrypt::test::Survey survey({argv + 1, argv + argc});
    survey.printSingleSaves();
    survey.printDoubleSaves();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "robust-survival: %s\n", error.what());
    return 1;
  }
}
