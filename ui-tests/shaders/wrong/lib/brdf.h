float fresnel(float cosine) {
    return pow(1.0 - cosine);
}
