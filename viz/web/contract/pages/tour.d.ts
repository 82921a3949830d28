// Written by `python -m scripts.make_contract` from viz.pages.tour. Do not edit.

export interface ExperimentView {
  label: string;
  page: string;
  link: Record<string, string | number | boolean | (string | number)[]>;
  task: string;
  result: string;
}

export interface LessonView {
  name: string;
  part: string;
  question: string;
  answer: string;
  experiments: ExperimentView[];
}

export interface Options {
  lesson: string | null;
}

export interface TourView {
  lessons: LessonView[];
  missing: string | null;
}
