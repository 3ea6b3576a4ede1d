//! A format as text: the notation of contest statements.
