// Stands in for each unused translation of Spectrum, whose dictionaries skip an undefined one.
export default undefined;
