mod robustness;
mod shrinking;
