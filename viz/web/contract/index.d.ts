// Written by `python -m scripts.make_contract` from viz/pages/. Do not edit.

export interface Listed {
  title: string;
  picks: string | null;
  carries: string[];
  texts: string[];
  params: string[];
  names: Record<string, "tokenizer" | "corpus">;
  resets: Record<string, string[]>;
}

export type PageName = "explore" | "chat" | "compare" | "train" | "vocabulary" | "checkup" | "tour";

export interface Pages {
  explore: {
    options: import("./pages/explore/options.js").Options;
    view: import("./pages/explore.js").ExploreView;
    actions: {
      export: { arguments: import("./pages/explore/downloads.js").Export; result: null };
      page: { arguments: import("./pages/explore.js").WantedPage; result: import("./render/trace_view.js").TracePage };
    };
  };
  chat: {
    options: import("./pages/chat/options.js").Options;
    view: import("./pages/chat.js").ChatPage;
    actions: {
      export: { arguments: import("./pages/chat.js").Export; result: null };
      findings: { arguments: Record<string, never>; result: import("./render/chat.js").FindingView[] | null };
      page: { arguments: import("./pages/chat.js").WantedPage; result: import("./render/trace_view.js").TracePage };
      row: { arguments: import("./pages/chat/training_file.js").WantedRow; result: string };
    };
  };
  compare: {
    options: import("./pages/compare/options.js").Options;
    view: import("./pages/compare/text.js").TextPage | import("./pages/compare/corpus.js").CorpusPage | import("./pages/compare/before_after.js").DiffPage | import("./pages/compare/chat.js").ChatPage | import("./pages/compare/files.js").FilesPage | import("./pages/compare.js").TooFew;
    actions: {
      save_page: { arguments: Record<string, never>; result: null };
      save_measures: { arguments: import("./pages/compare/corpus.js").OnShow; result: null };
      worst_line: { arguments: import("./pages/compare/corpus.js").LinePlace; result: string };
      save_groups: { arguments: Record<string, never>; result: null };
      save_causes: { arguments: Record<string, never>; result: null };
      save_unused: { arguments: Record<string, never>; result: null };
      to_extend: { arguments: Record<string, never>; result: import("./pages/compare/extending.js").Extending };
      save_own_tokens: { arguments: Record<string, never>; result: null };
      save_changed_ids: { arguments: Record<string, never>; result: null };
    };
  };
  train: {
    options: import("./pages/train/options.js").Options;
    view: import("./pages/train.js").TrainView;
    actions: {
      adopt: { arguments: Record<string, never>; result: import("./pages/picker.js").Made };
      file: { arguments: Record<string, never>; result: null };
      folder: { arguments: Record<string, never>; result: null };
      html: { arguments: Record<string, never>; result: null };
      merges_text: { arguments: import("./pages/train/actions.js").MergesFile; result: string };
    };
  };
  vocabulary: {
    options: import("./pages/vocabulary.js").Options;
    view: import("./pages/vocabulary.js").VocabularyView;
    actions: {
      ids: { arguments: Record<string, never>; result: number[] };
    };
  };
  checkup: {
    options: import("./pages/checkup.js").Options;
    view: import("./pages/checkup.js").CheckupView;
    actions: {
      file: { arguments: Record<string, never>; result: null };
      folder: { arguments: Record<string, never>; result: null };
      made: { arguments: Record<string, never>; result: import("./pages/picker.js").Made };
    };
  };
  tour: {
    options: import("./pages/tour.js").Options;
    view: import("./pages/tour.js").TourView;
    actions: {
      lessons: { arguments: Record<string, never>; result: import("./pages/tour.js").LessonView[] };
      textbook: { arguments: Record<string, never>; result: import("./render/listings.js").Listings };
    };
  };
  picker: {
    options: import("./pages/picker.js").Options;
    view: null;
    actions: {
      catalogue: { arguments: Record<string, never>; result: import("./pages/picker.js").Catalogue };
      open: { arguments: Record<string, never>; result: string };
      needed: { arguments: import("./pages/picker/adding.js").Folder; result: string[] };
      add: { arguments: import("./pages/picker/adding.js").Arguments; result: import("./pages/picker/adding.js").Added };
      file: { arguments: Record<string, never>; result: null };
      folder: { arguments: Record<string, never>; result: null };
    };
  };
}
