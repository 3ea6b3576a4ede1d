//! The words for warnings about the files of a problem folder.

use crate::findings::folder_warning::FolderWarning;

pub(crate) fn warning(warning: &FolderWarning) -> String {
    match warning {
        FolderWarning::Unfinished { file } => tr!(
            "{file} is not used, since its first line marks it as unfinished",
            "{file}: 첫 줄에 미완성 표시가 있어 사용하지 않습니다"
        ),
        FolderWarning::ShadowedFile { file, used } => tr!(
            "{file} is not used, since there is {used}",
            "{used} 파일이 있어서 {file} 파일은 쓰지 않습니다"
        ),
        FolderWarning::MisnamedFile { file, suggestion } => tr!(
            "{file} is not used; if it should be, name it {suggestion}",
            "{file} 파일은 쓰지 않습니다. 쓰려면 이름을 {suggestion}(으)로 바꾸세요"
        ),
        FolderWarning::UnsupportedLanguage { file } => tr!(
            "{file} is not used, since banrye does not run its language",
            "{file}: 실행할 수 없는 언어라서 쓰지 않습니다"
        ),
        FolderWarning::EmptyPart { folder } => tr!(
            "{folder} has nothing that banrye can use, and a package needs that. If generators/ makes the tests, run it first",
            "{folder}에 쓸 수 있는 것이 없습니다. 패키지에 꼭 필요한 부분입니다. generators/로 테스트를 만든다면 먼저 실행하세요"
        ),
        FolderWarning::AnswersAreHints => tr!(
            "the package's .ans files are no outputs, so new inputs cannot be judged, and only its tests are run",
            "패키지의 .ans 파일이 출력 형식이 아니어서 새 입력은 채점할 수 없습니다. 패키지의 테스트만 실행합니다"
        ),
        FolderWarning::UnusableValidator { file } => tr!(
            "banrye cannot validate inputs with {file}, so the package is judged on its tests; --spec or --validator lets it search",
            "{file}(으)로는 입력을 검증할 수 없어 패키지의 테스트로만 채점합니다. --spec이나 --validator를 주면 탐색합니다"
        ),
        FolderWarning::AnswerWithoutInput { file } => tr!(
            "{file} is not used, since no input has the same name with .in",
            "{file}: 이름이 같은 .in 파일이 없어서 쓰지 않습니다"
        ),
        FolderWarning::TestsInSubfolder { folder } => tr!(
            "the tests in {folder} are not used; move them up, or give --samples {folder}",
            "{folder} 안의 테스트는 쓰지 않습니다. 상위 폴더로 옮기거나 --samples {folder}을(를) 쓰세요"
        ),
        FolderWarning::UnknownKey {
            file,
            key,
            suggestion: Some(suggestion),
        } => tr!(
            "{file}: the key `{key}` has no effect; did you mean `{suggestion}`?",
            "{file}: `{key}` 키는 효과가 없습니다. `{suggestion}`을(를) 뜻했나요?"
        ),
        FolderWarning::UnknownKey { file, key, .. } => tr!(
            "{file}: the key `{key}` has no effect",
            "{file}: `{key}` 키는 효과가 없습니다"
        ),
        FolderWarning::LanguageOfMissingFile { file, name } => tr!(
            "{file}: `codes` names {name}, but there is no such file",
            "{file}: `codes`에 적힌 {name} 파일이 없습니다"
        ),
    }
}
