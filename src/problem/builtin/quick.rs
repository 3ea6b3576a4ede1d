pub(crate) fn skip(reason: &str) {
    crate::skip::skip_without(crate::skip::Missing::KernelFeature(reason));
}
