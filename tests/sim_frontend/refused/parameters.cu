// clang-format off
struct Image { char pixels[200][200]; };
__global__ void kernel(Image image, char* x) { *x = image.pixels[1][*x]; }  // error: kernel takes 40,000 bytes of parameters
