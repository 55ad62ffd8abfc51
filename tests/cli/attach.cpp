// cli_attach KEYFILE [NAME FILE]...: writes a gray 64x64 cipher image with these attachments to standard
// output as PGM, as another program or a hostile sender could.
#include <fstream>
#include <iostream>
#include <iterator>
#include <numeric>

#include "chaoscrypt/encryptor.hpp"

int main(int argc, char** argv) {
  using namespace chaoscrypt;
  EncryptOptions options;
  for (int i = 2; i + 1 < argc; i += 2) {
    std::ifstream file(argv[i + 1], std::ios::binary);
    options.attachments[argv[i]] = Bytes(std::istreambuf_iterator<char>(file), {});
  }
  Image ramp({64, 64, {}});
  std::iota(ramp.view().data, ramp.view().data + ramp.info().pixels(), 0);
  const Image cipher = Encryptor(readKeyFile(argv[1])).encrypt(ramp.view(), options);
  std::cout << "P5 64 " << cipher.info().height << " 255\n"
            << ByteSpan(cipher.view().data, cipher.info().pixels()).text();
}
